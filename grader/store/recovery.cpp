#include "grader/store/recovery.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

#include "grader/store/decisions.hpp"
#include "grader/store/journal.hpp"
#include "grader/store/kept_files.hpp"
#include "grader/store/outputs.hpp"
#include "grader/store/versions.hpp"
#include "grader/util/json_text.hpp"

namespace grader {
namespace {

nlohmann::json published_marks(const fs::path& folder) {
  return parse_json(text_if_any(folder / "results.json"));
}

Points points_in(const nlohmann::json& number) {
  return {std::llround(number.get<double>() * 100)};
}

/// A run without its checks and sources.
struct RunOutline {
  Run run;
  std::vector<std::string> versions;
  std::vector<std::string> file_hashes;
};

/// The stored runs that have the same parts as the ledger, the latest first.
std::vector<RunOutline> runs_that_fit(const Ledger& ledger, const RunStore& runs) {
  std::vector<RunOutline> found;
  for (const std::string& hash : runs.hashes()) {
    const auto full = runs.find_run(hash);
    if (full && std::ranges::equal(full->evidence.parts, ledger.parts, {}, &PartEvidence::name,
                                   &LedgerPart::name)) {
      found.push_back({full->run, full->versions});
      for (const ExerciseEvidence& exercise : full->evidence.exercises) {
        found.back().file_hashes.push_back(exercise.sha256);
      }
    }
  }
  return found;
}

/// Finds a student's last run. Their runs are those whose key matches their id, and the last is the
/// one with the most file hashes in the student's published `record`.
const RunOutline* last_run(const std::string& id, const std::string& record,
                           const std::vector<RunOutline>& runs) {
  const RunOutline* last = nullptr;
  std::ptrdiff_t most = -1;
  for (const RunOutline& each : runs) {
    if (run_key(each.run, id, each.versions) != each.run.key) {
      continue;
    }
    const auto named = std::ranges::count_if(each.file_hashes, [&](const std::string& hash) {
      return !hash.empty() && record.find(hash) != std::string::npos;
    });
    if (named > most) {
      most = named;
      last = &each;
    }
  }
  return last;
}

void attach_runs(Ledger& ledger, const fs::path& folder, const RunStore& runs) {
  const std::vector<RunOutline> outlines = runs_that_fit(ledger, runs);
  for (LedgerEntry& entry : ledger.students) {
    const std::string record = text_if_any(folder / "students" / record_name(entry.id));
    const RunOutline* last = last_run(entry.id, record, outlines);
    if (last == nullptr || entry.status == Mark::Status::absent) {
      continue;
    }
    try {
      entry.files = code_versions(runs.work(last->run.work));
    } catch (const InputError&) {
      continue;  // The student stays pending, unless the submissions have their work.
    }
    entry.work = last->run.work;
    entry.run = last->run;
    entry.status = Mark::Status::graded;
    entry.reason.reset();
    ledger.round = std::max(ledger.round, last->run.round);
    for (std::size_t i = 0; i < ledger.parts.size(); ++i) {
      ledger.parts[i].version = last->versions[i];
    }
  }
}

/// The journal's overrides are left out, since overrides.csv and results.json have later ones too.
void recover_decisions(Ledger& ledger, const fs::path& folder) {
  Ledger replayed;
  for (const JournalEntry& entry : read_journal(folder / "evidence" / journal_file, 0)) {
    take_in(replayed, entry);
  }
  ledger.journal_serial = replayed.journal_serial;
  ledger.decisions = std::move(replayed.decisions);
}

}  // namespace

std::optional<Ledger> rebuild_ledger(const fs::path& folder, const RunStore& runs) {
  Ledger ledger{.provenance = Ledger::Provenance::rebuilt};
  try {
    const nlohmann::json marks = published_marks(folder);
    if (!marks.contains("tests_version")) {
      return std::nullopt;
    }
    ledger.assignment = marks.at("assignment");
    for (const auto& part : marks.at("students").at(0).at("parts")) {
      if (!part.contains("added")) {
        ledger.parts.push_back(
            {.name = part.at("name"), .points = Fraction(points_in(part.at("max")))});
      }
    }
    for (const auto& student : marks.at("students")) {
      LedgerEntry& entry = ledger.students.emplace_back();
      entry.id = student.at("id");
      entry.name = student.value("name", "");
      const bool is_absent = student.at("status") == name_of(Mark::Status::absent);
      entry.status = is_absent ? Mark::Status::absent : Mark::Status::pending;
      entry.reason = {is_absent ? "absent" : "regrade.work_lost"};
    }
  } catch (const nlohmann::json::exception&) {
    return std::nullopt;
  }
  std::ranges::sort(ledger.students, {}, &LedgerEntry::id);
  attach_runs(ledger, folder, runs);
  recover_override_log(ledger, folder);
  recover_decisions(ledger, folder);
  settle_added_parts(ledger);
  return ledger;
}

void recover_override_log(Ledger& ledger, const fs::path& folder) {
  try {
    const nlohmann::json marks = published_marks(folder);
    for (const auto& student : marks.at("students")) {
      for (const auto& part : student.at("parts")) {
        if (part.contains("override")) {
          ledger.override_log.push_back(
              {.student = student.at("id"),
               .part = part.at("name"),
               .points = points_in(part.at("override").value("points", part.at("score"))),
               .reason = part.at("override").at("reason")});
        }
      }
    }
  } catch (const nlohmann::json::exception&) {
    return;  // overrides.csv is then the only record of the overrides.
  }
}

}  // namespace grader
