// The half of ResultsFolder that writes the files which people read.

#include <fmt/format.h>

#include <array>
#include <string>
#include <vector>

#include "grader/report/catalogue.hpp"
#include "grader/results/folder.hpp"
#include "grader/results/kept_files.hpp"
#include "grader/results/marking.hpp"
#include "grader/results/outputs.hpp"
#include "grader/util/hash.hpp"
#include "grader/util/parallel.hpp"

namespace grader {
namespace {

/// What is made from the ledger, in the order in which it is put in place.
constexpr std::array outputs = {"students", "pages", "report.html", "grades.csv", "results.json"};

std::string marks_stamp(const std::string& ledger, const OverrideSheet& sheet) {
  return fmt::format("format 1\nmarks {}\n", sha256_of_all({ledger, sheet.text()}));
}

/// Tells whether any output has been removed or edited, or is in another language, without reading
/// them all. Commands that only read the results do not ask.
std::string files_stamp(const fs::path& folder) {
  std::vector<std::string> lines;
  for (const char* name : outputs) {
    const fs::path path = folder / name;
    for (const fs::path& file : fs::is_directory(path) ? list_folder(path) : std::vector{path}) {
      std::error_code absent;
      lines.push_back(fmt::format("{} {} {}", file.filename().string(), fs::file_size(file, absent),
                                  fs::last_write_time(file, absent).time_since_epoch().count()));
    }
  }
  return fmt::format("files {}\nlanguage {}\n", sha256_of_all(lines), language());
}

void move_into_place(const fs::path& from, const fs::path& to) {
  if (fs::is_directory(from)) {
    replace_folder(to, from);
  } else if (is_there(from)) {
    fs::rename(from, to);
  }
}

bool is_grading(ResultsFolder::Occasion occasion) {
  using enum ResultsFolder::Occasion;
  return occasion == grading || occasion == grading_and_override;
}

}  // namespace

std::string ResultsFolder::stamp() const {
  return text_if_any(inside("published"));
}

bool ResultsFolder::is_published(const Ledger& ledger, const OverrideSheet& sheet) const {
  return stamp().starts_with(marks_stamp(stored_text(ledger), sheet));
}

void ResultsFolder::write_outputs(const ClassResults& results, const fs::path& draft) const {
  if (!results.students.empty()) {  // A shard may have none.
    write_pages_(results, draft);
  }
  parallel_for(results.students.size(), usable_cpus(), [&](std::size_t i) {
    const StudentResult& student = results.students[i];
    write_file(draft / "students" / record_name(student.id), record_json(results, student));
  });
  replace_file(draft / "grades.csv", grades_csv(results));
  replace_file(draft / "results.json", results_json(results));
}

fs::path ResultsFolder::keep_history(const fs::path& draft) const {
  const std::string grades = text_if_any(folder_ / "grades.csv");
  if (grades.empty() || grades == text_if_any(draft / "grades.csv")) {
    return {};
  }
  const auto copy = [&](int number) {
    return folder_ / "history" / fmt::format("grades-{:03}.csv", number);
  };
  int last = 0;
  while (is_there(copy(last + 1))) {
    ++last;
  }
  if (text_if_any(copy(last)) != grades) {
    replace_file(draft / "earlier.csv", grades);
    fs::create_directory(folder_ / "history");
    fs::rename(draft / "earlier.csv", copy(++last));
  }
  return copy(last);
}

ResultsFolder::Published ResultsFolder::publish(Ledger ledger, const OverrideSheet& sheet,
                                                Occasion occasion) const {
  anchor_overrides(ledger, sheet.resolve(ledger));
  if (is_grading(occasion)) {
    runs_.flush(ledger);
  }
  Published published = replace_outputs(ledger, sheet, occasion);
  if (is_grading(occasion)) {
    runs_.sweep(ledger);
  }
  return published;
}

ResultsFolder::Published ResultsFolder::replace_outputs(const Ledger& ledger,
                                                        const OverrideSheet& sheet,
                                                        Occasion occasion) const {
  fs::remove_all(inside("drafts"));  // Of a command that was killed.
  Published published{results(ledger, sheet)};
  const std::string ledger_text = stored_text(ledger);
  const std::string marks = marks_stamp(ledger_text, sheet);
  const bool writes_sheet = occasion == Occasion::override ||
                            occasion == Occasion::grading_and_override ||
                            !is_there(folder_ / "overrides.csv");
  if (!writes_sheet && stamp() == marks + files_stamp(folder_) &&
      text_if_any(inside("ledger.json")) == ledger_text) {
    return published;
  }

  const TempDir draft(inside("drafts"), "");
  write_outputs(published.results, draft.path());
  replace_file(draft / "ledger.json", ledger_text);
  if (writes_sheet) {
    replace_file(draft / "overrides.csv", sheet.text());
  }
  write_file(draft / "published", marks + files_stamp(draft.path()));
  if (is_grading(occasion)) {
    published.history = keep_history(draft.path());
  }

  fs::remove(inside("published"));
  move_into_place(draft / "overrides.csv", folder_ / "overrides.csv");
  move_into_place(draft / "ledger.json", inside("ledger.json"));
  for (const char* name : outputs) {
    if (!is_there(draft / name)) {
      fs::remove_all(folder_ / name);
    }
    move_into_place(draft / name, folder_ / name);
  }
  move_into_place(draft / "published", inside("published"));
  return published;
}

}  // namespace grader
