// The half of ResultsFolder that writes the files which people read.

#include <fmt/format.h>

#include <string>
#include <vector>

#include "grader/feedback/catalogue.hpp"
#include "grader/store/decisions.hpp"
#include "grader/store/folder.hpp"
#include "grader/store/kept_files.hpp"
#include "grader/store/marking.hpp"
#include "grader/store/outputs.hpp"
#include "grader/store/override_log.hpp"
#include "grader/util/hash.hpp"
#include "grader/util/parallel.hpp"
#include "grader/util/text.hpp"

namespace grader {
namespace {

std::string marks_stamp(const Ledger& ledger, const OverrideSheet& sheet) {
  return fmt::format("format 1\nmarks {}\n", sha256_of_all({stored_text(ledger), sheet.text()}));
}

/// A hash that changes if any of these outputs is removed or edited, or if the language or
/// `content` changes. Uses only sizes and times. Commands that only read the results do not check
/// it.
std::string files_stamp(const fs::path& folder, const std::vector<std::string>& outputs,
                        const std::string& content) {
  // The pages link to similar.html if it is there.
  std::vector<std::string> lines = {content, language(),
                                    is_there(folder / similar_file) ? similar_file : ""};
  for (const std::string& name : outputs) {
    std::error_code absent;
    lines.push_back(
        fmt::format("{} {} {}", name, fs::file_size(folder / name, absent),
                    fs::last_write_time(folder / name, absent).time_since_epoch().count()));
  }
  return sha256_of_all(lines);
}

/// An empty shard has no report.
std::vector<std::string> class_outputs(const Ledger& ledger) {
  std::vector<std::string> names = {"grades.csv", "results.json"};
  if (!ledger.students.empty()) {
    names.emplace_back("report.html");
  }
  return names;
}

/// If the draft changes grades.csv, saves the old one in history/ and returns the copy's path.
fs::path keep_history(const fs::path& folder, const fs::path& draft,
                      std::vector<Replacement>& replacements) {
  const std::string grades = text_if_any(folder / "grades.csv");
  if (grades.empty() || grades == text_if_any(draft / "grades.csv")) {
    return {};
  }
  const auto copy = [&](int number) {
    return folder / "history" / fmt::format("grades-{:03}.csv", number);
  };
  int last = 0;
  while (is_there(copy(last + 1))) {
    ++last;
  }
  if (text_if_any(copy(last)) != grades) {
    replace_file(draft / "earlier.csv", grades);
    std::error_code ignored;  // Not every file system has modes.
    fs::permissions(draft / "earlier.csv", fs::status(folder / "grades.csv").permissions(),
                    ignored);
    replacements.push_back({copy(++last), draft / "earlier.csv"});
  }
  return copy(last);
}

/// Brings the ledger up to date with the sheet, and returns the warnings.
std::vector<Message> take_in_sheet(Ledger& ledger, const OverrideSheet& sheet) {
  const Overrides overrides = sheet.resolve(ledger);
  record_override_bases(ledger, overrides);
  std::vector<Message> warnings = sheet.warnings;
  std::ranges::move(log_overrides(ledger, overrides), std::back_inserter(warnings));
  // A file that the teacher created is not rewritten until the grader has a row to change.
  const bool is_theirs = sheet.version() == OverrideSheet::untitled && !sheet.is_changed();
  ledger.sheet_version = is_theirs ? OverrideSheet::untitled : overrides_version(ledger);
  ledger.overrides_not_in_sheet = 0;
  return warnings;
}

bool needs_writing(const OverrideSheet& sheet, const Ledger& ledger) {
  return sheet.is_changed() || sheet.version() != ledger.sheet_version;
}

}  // namespace

std::string ResultsFolder::stamp() const {
  return text_if_any(inside("published"));
}

bool ResultsFolder::is_published(const Ledger& ledger, const OverrideSheet& sheet) const {
  return ledger.provenance == Ledger::Provenance::ledger &&
         sheet.version() == ledger.sheet_version && stamp().starts_with(marks_stamp(ledger, sheet));
}

std::vector<std::string> ResultsFolder::outputs_of(const std::string& id) const {
  std::vector<std::string> names = pages_.paths_of(id);
  names.push_back("students/" + record_name(id));
  return names;
}

std::set<std::string> ResultsFolder::outputs_of(const Ledger& ledger,
                                                const std::set<std::string>& unchanged) const {
  const auto shared = class_outputs(ledger);
  std::set<std::string> names(shared.begin(), shared.end());
  for (const LedgerEntry& entry : ledger.students) {
    if (!unchanged.contains(entry.id)) {
      std::ranges::move(outputs_of(entry.id), std::inserter(names, names.end()));
    }
  }
  return names;
}

std::vector<std::string> ResultsFolder::student_stamps(const ClassResults& results) const {
  std::vector<std::string> stamps(results.students.size());
  parallel_for(stamps.size(), usable_cpus(), [&](std::size_t i) {
    const StudentResult& student = results.students[i];
    stamps[i] = files_stamp(folder_, outputs_of(student.id), decided_record(results, student));
  });
  return stamps;
}

void ResultsFolder::write_outputs(const ClassResults& results, const fs::path& draft,
                                  const std::set<std::string>& unchanged) const {
  if (!results.students.empty()) {
    pages_.write(results, draft, unchanged);
  }
  parallel_for(results.students.size(), usable_cpus(), [&](std::size_t i) {
    if (const StudentResult& student = results.students[i]; !unchanged.contains(student.id)) {
      write_file(draft / "students" / record_name(student.id), record_json(results, student));
    }
  });
  replace_file(draft / "grades.csv", grades_csv(results));
  replace_file(draft / "results.json", results_json(results));
}

bool ResultsFolder::has_sources(const Ledger& ledger, const OverrideSheet& sheet) const {
  const std::string text = stored_text(ledger);
  return !needs_writing(sheet, ledger) && text_if_any(inside(ledger_file)) == text &&
         text_if_any(inside(ledger_copy)) == text;
}

std::vector<Replacement> ResultsFolder::draft_sources(const Ledger& ledger,
                                                      const OverrideSheet& sheet,
                                                      const TempDir& draft) const {
  std::vector<Replacement> replacements;
  const std::string text = stored_text(ledger);
  for (const char* name : {ledger_file, ledger_copy}) {
    replace_file(draft / name, text);
    replacements.push_back({inside(name), draft / name});
  }
  // A file that was saved meanwhile stays. The next command reads it as an older copy.
  if (needs_writing(sheet, ledger) && !sheet.is_outdated()) {
    replace_file(draft / "overrides.csv", sheet.text(ledger.sheet_version));
    replacements.push_back({folder_ / "overrides.csv", draft / "overrides.csv"});
  }
  return replacements;
}

std::vector<Message> ResultsFolder::record(Ledger& ledger, const OverrideSheet& sheet) const {
  std::vector<Message> warnings = take_in_sheet(ledger, sheet);
  if (!has_sources(ledger, sheet)) {
    const TempDir draft(inside("drafts"), "");
    const TempDir spare(inside("drafts"), "");
    replace_files(draft_sources(ledger, sheet, draft), spare.path());
  }
  return warnings;
}

ResultsFolder::Published ResultsFolder::publish(Ledger ledger, const OverrideSheet& sheet,
                                                Occasion occasion) const {
  std::vector<Message> warnings = take_in_sheet(ledger, sheet);
  if (occasion == Occasion::grading) {
    runs_.flush(ledger);
    std::ranges::move(idle_decisions(ledger), std::back_inserter(warnings));
  }
  Published published{.results = results(ledger, sheet), .warnings = std::move(warnings)};
  const std::string marks = marks_stamp(ledger, sheet);
  const auto stamp_with = [&](const std::vector<std::string>& students) {
    return marks + files_stamp(folder_, class_outputs(ledger), "") + "\n" + join(students, "\n");
  };
  const std::string last = stamp();
  const std::vector<std::string> stamps = student_stamps(published.results);
  fs::remove_all(inside("drafts"));  // Left by a command that was killed.
  if (!has_sources(ledger, sheet) || last != stamp_with(stamps)) {
    // Grading and repairs change the evidence, which the stamps do not cover. Both of them remove
    // the stamps before they replace anything.
    const auto lines = lines_of(last);
    const std::set<std::string_view> known(lines.begin(), lines.end());
    std::set<std::string> unchanged;
    for (std::size_t i = 0; i < stamps.size(); ++i) {
      if (occasion == Occasion::overrides && known.contains(stamps[i])) {
        unchanged.insert(ledger.students[i].id);
      }
    }
    published.history = replace_outputs(ledger, published.results, sheet, occasion, unchanged);
    try {
      replace_file(inside("published"), stamp_with(student_stamps(published.results)),
                   Flush::later);
    } catch (const Fault&) {  // The marks are in place. The next command writes them again.
    }
  }
  if (occasion == Occasion::grading) {
    runs_.sweep(ledger);
  }
  return published;
}

/// Files are replaced in an order such that, whenever the grader is killed, the stored ledger names
/// every output on disk.
fs::path ResultsFolder::replace_outputs(const Ledger& ledger, const ClassResults& results,
                                        const OverrideSheet& sheet, Occasion occasion,
                                        const std::set<std::string>& unchanged) const {
  const std::set<std::string> outputs = outputs_of(ledger, unchanged);
  const auto before = stored_ledger();
  const auto ours = before ? outputs_of(*before, unchanged) : std::set<std::string>();
  std::vector<Replacement> replacements = {{inside("published")}};
  for (const std::string& name : ours) {
    if (!outputs.contains(name)) {
      replacements.push_back({folder_ / name});
    }
  }
  for (const std::string& name : outputs) {
    if (const fs::path file = folder_ / name;
        !ours.contains(name) && is_there(file) && !fs::is_empty(file)) {
      throw InputError(file, "is in the way of the results; move it, and run the command again");
    }
  }

  const TempDir draft(inside("drafts"), "");
  write_outputs(results, draft.path(), unchanged);
  fs::path history =
      occasion == Occasion::grading ? keep_history(folder_, draft.path(), replacements) : "";
  std::ranges::move(draft_sources(ledger, sheet, draft), std::back_inserter(replacements));
  for (const std::string& name : outputs) {
    replacements.push_back({folder_ / name, draft / name});
  }
  const TempDir spare(inside("drafts"), "");
  replace_files(replacements, spare.path());
  return history;
}

}  // namespace grader
