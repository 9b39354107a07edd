#include "grader/store/merge.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "grader/store/decisions.hpp"
#include "grader/store/former_ids.hpp"
#include "grader/store/kept_files.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/parallel.hpp"

namespace grader {
namespace {

/// The file that records the shards' overrides as of the last merge.
fs::path brought_file(const ResultsFolder& destination) {
  return destination.path() / "evidence" / "shard-overrides.csv";
}

fs::path brought_decisions_file(const ResultsFolder& destination) {
  return destination.path() / "evidence" / "shard-decisions.json";
}

/// Null stands for no decision.
bool say_the_same(const Decision* one, const Decision* other) {
  return one == nullptr || other == nullptr ? one == other : one->content() == other->content();
}

[[noreturn]] void refuse_rival(const Decision& decision, const ResultsFolder& folder) {
  throw InputError(folder.path(),
                   fmt::format("its decision about {} {} (\"{}\") differs from a shard's; make "
                               "them agree in `grader review`",
                               decision.student.empty() ? "the class in" : decision.student + " in",
                               decision.part.empty() ? "the total" : decision.part, decision.text));
}

std::optional<Override> override_of(const Overrides& overrides, PartOfStudent which) {
  const auto found = overrides.find(which);
  return found == overrides.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace

Merge::Merge(std::vector<GradedShard> shards)
    : ledger_{.assignment = shards.front().ledger.assignment,
              .settings = shards.front().ledger.settings,
              .parts = shards.front().ledger.parts,
              .late_rates = shards.front().ledger.late_rates} {
  for (GradedShard& shard : shards) {
    add_decisions(shard);
    for (LedgerEntry& entry : shard.ledger.students) {
      // Earlier runs are not merged. They stay in the shard.
      const auto earlier = std::exchange(entry.earlier, {});
      superseded_.insert(earlier.begin(), earlier.end());
      homes_[entry.id] = folders_.size();
      ledger_.students.push_back(std::move(entry));
    }
    folders_.push_back(shard.folder);
    ledger_.round = std::max(ledger_.round, shard.ledger.round);
  }
  if (ledger_.students.empty()) {
    throw InputError(folders_.front().path(), "neither this shard nor any other has a student");
  }
  std::ranges::sort(ledger_.students, {}, &LedgerEntry::id);
  settle_added_parts(ledger_);
}

void Merge::add_decisions(const GradedShard& shard) {
  const Ledger& ledger = shard.ledger;
  for (const auto& [which, given] : shard.folder.overrides(ledger).resolve(ledger)) {
    overrides_[{ledger.students[which.first].id, ledger.parts[which.second].name}] = given;
  }
  for (const Decision& decision : ledger.decisions) {
    if (!say_the_same(&*decisions_.insert(decision).first, &decision)) {
      refuse_rival(decision, shard.folder);
    }
  }
}

Overrides Merge::overrides_in(const Ledger& ledger) const {
  Overrides overrides;
  for (const auto& [which, given] : overrides_) {
    // The teacher may have removed an added part from the destination.
    if (const auto at = position_of(ledger, which.first, which.second)) {
      overrides[*at] = given;
    }
  }
  return overrides;
}

std::vector<StudentIdentity> Merge::left_out_of(const Ledger& before) const {
  std::set<std::string> renamed;
  for (const auto& [is, was] : former_ids(before.students, ledger_.students)) {
    renamed.insert(was);
  }
  std::vector<StudentIdentity> students;
  std::ranges::copy_if(before.students, std::back_inserter(students), [&](const LedgerEntry& was) {
    const LedgerEntry* is = with_id(ledger_.students, was.id);
    const bool is_lacking =
        is == nullptr || is->status == Mark::Status::absent ||
        (!was.work.empty() && was.work != is->work && !superseded_.contains(was.work));
    return was.status != Mark::Status::absent && !renamed.contains(was.id) && is_lacking;
  });
  return students;
}

void Merge::copy_evidence(const RunStore& destination) const {
  parallel_for(ledger_.students.size(), usable_cpus(), [&](std::size_t i) {
    destination.copy(ledger_.students[i], folders_[homes_.at(ledger_.students[i].id)].runs());
  });
}

void Merge::bring_decisions(Ledger& ledger, const ResultsFolder& destination) const {
  const fs::path file = brought_decisions_file(destination);
  const Decisions brought =
      is_there(file) ? parse_stored<Decisions>(text_if_any(file), file) : Decisions();
  Decisions subjects = decisions_;
  subjects.insert(brought.begin(), brought.end());
  for (const Decision& subject : subjects) {
    const Decision* theirs = find_decision(decisions_, subject);
    const Decision* ours = find_decision(ledger.decisions, subject);
    const Decision* last_time = find_decision(brought, subject);
    if (say_the_same(theirs, last_time) || say_the_same(theirs, ours)) {
      continue;
    }
    if (!say_the_same(ours, last_time)) {
      refuse_rival(subject, destination);
    }
    ledger.decisions.erase(subject);
    if (theirs != nullptr) {
      ledger.decisions.insert(*theirs);
    }
  }
  settle_added_parts(ledger);
}

std::size_t Merge::bring(Ledger& ledger, OverrideSheet& sheet,
                         const ResultsFolder& destination) const {
  bring_decisions(ledger, destination);
  const Overrides present = sheet.resolve(ledger);
  const Overrides brought = OverrideSheet(brought_file(destination)).resolve_what_fits(ledger);
  Overrides fresh;
  for (const auto& [which, theirs] : overrides_in(ledger)) {
    const auto ours = override_of(present, which);
    const auto last_time = override_of(brought, which);
    if (theirs == last_time || theirs == ours) {
      continue;
    }
    if (ours && ours != last_time) {
      throw InputError(
          folders_[homes_.at(ledger.students[which.first].id)].path() / "overrides.csv",
          fmt::format("overrides {} for {} with {} (\"{}\"), and {} does with {} (\"{}\"); remove "
                      "one of the two",
                      ledger.parts[which.second].name, ledger.students[which.first].label(),
                      theirs.points.text(), theirs.reason,
                      (destination.path() / "overrides.csv").string(), ours->points.text(),
                      ours->reason));
    }
    fresh.emplace(which, theirs);
  }
  sheet.set(ledger, fresh);
  return fresh.size();
}

void Merge::note_brought(const ResultsFolder& destination) const {
  const auto keep = [](const fs::path& file, bool is_needed, const std::string& text) {
    if (is_needed) {
      replace_file(file, text);
    } else {
      fs::remove(file);
    }
  };
  Ledger marked = ledger_;
  marked.decisions = decisions_;
  settle_added_parts(marked);
  OverrideSheet sheet;
  sheet.set(marked, overrides_in(marked));
  keep(brought_file(destination), !overrides_.empty(), sheet.text());
  keep(brought_decisions_file(destination), !decisions_.empty(), stored_text(decisions_));
}

}  // namespace grader
