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

namespace grader {
namespace {

std::string marks_stamp(const Ledger& ledger, const OverrideSheet& sheet) {
  return fmt::format("format 1\nmarks {}\n", sha256_of_all({stored_text(ledger), sheet.text()}));
}

/// Text that changes if any output is removed or edited, or the language changes. Uses only sizes
/// and times. Commands that only read the results do not check it.
std::string files_stamp(const fs::path& folder, const std::set<fs::path>& outputs) {
  std::vector<std::string> lines;
  for (const fs::path& name : outputs) {
    std::error_code absent;
    lines.push_back(
        fmt::format("{} {} {}", name.string(), fs::file_size(folder / name, absent),
                    fs::last_write_time(folder / name, absent).time_since_epoch().count()));
  }
  if (is_there(folder / similar_file)) {  // The report links to it.
    lines.emplace_back(similar_file);
  }
  return fmt::format("files {}\nlanguage {}\n", sha256_of_all(lines), language());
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
  anchor_overrides(ledger, overrides);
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
  return ledger.source == Ledger::Source::ledger && sheet.version() == ledger.sheet_version &&
         stamp().starts_with(marks_stamp(ledger, sheet));
}

std::set<fs::path> ResultsFolder::outputs_of(const Ledger& ledger) const {
  std::set<fs::path> names = {"grades.csv", "results.json"};
  for (const LedgerEntry& entry : ledger.students) {  // An empty shard has no report.
    names.insert({"report.html", "students/" + record_name(entry.id)});
    std::ranges::copy(pages_.paths_of(entry.id), std::inserter(names, names.end()));
  }
  return names;
}

void ResultsFolder::write_outputs(const ClassResults& results, const fs::path& draft) const {
  if (!results.students.empty()) {
    pages_.write(results, draft);
  }
  parallel_for(results.students.size(), usable_cpus(), [&](std::size_t i) {
    const StudentResult& student = results.students[i];
    write_file(draft / "students" / record_name(student.id), record_json(results, student));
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
  const auto current_stamp = [&] {
    return marks_stamp(ledger, sheet) + files_stamp(folder_, outputs_of(ledger));
  };
  fs::remove_all(inside("drafts"));  // Left by a command that was killed.
  if (!has_sources(ledger, sheet) || stamp() != current_stamp()) {
    published.history = replace_outputs(ledger, published.results, sheet, occasion);
    try {
      replace_file(inside("published"), current_stamp(), Flush::later);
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
                                        const OverrideSheet& sheet, Occasion occasion) const {
  const std::set<fs::path> outputs = outputs_of(ledger);
  const auto before = stored_ledger();
  const std::set<fs::path> ours = before ? outputs_of(*before) : std::set<fs::path>();
  std::vector<Replacement> replacements = {{inside("published")}};
  for (const fs::path& name : ours) {
    if (!outputs.contains(name)) {
      replacements.push_back({folder_ / name});
    }
  }
  for (const fs::path& name : outputs) {
    if (const fs::path file = folder_ / name;
        !ours.contains(name) && is_there(file) && !fs::is_empty(file)) {
      throw InputError(file, "is in the way of the results; move it, and run the command again");
    }
  }

  const TempDir draft(inside("drafts"), "");
  write_outputs(results, draft.path());
  fs::path history =
      occasion == Occasion::grading ? keep_history(folder_, draft.path(), replacements) : "";
  std::ranges::move(draft_sources(ledger, sheet, draft), std::back_inserter(replacements));
  for (const fs::path& name : outputs) {
    replacements.push_back({folder_ / name, draft / name});
  }
  const TempDir spare(inside("drafts"), "");
  replace_files(replacements, spare.path());
  return history;
}

}  // namespace grader
