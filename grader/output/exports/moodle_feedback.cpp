#include <fmt/format.h>

#include <algorithm>

#include "grader/output/exports/moodle.hpp"
#include "grader/output/exports/zip.hpp"
#include "grader/output/pages/pages.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader::exports {
namespace {

constexpr std::string_view plugin = "_assignfeedback_file_";

/// Moodle splits a file's name at underscores, uses only the number, and skips names that start
/// with `.` or `~`. The text after `plugin` is constant, so a later upload replaces the file.
std::string entry_name(const Person& person) {
  std::string name = abbreviate(printable_line(person.name), 120);
  std::ranges::replace_if(
      name, [](char c) { return std::string_view("_/\\:*?\"<>|").find(c) != std::string::npos; },
      ' ');
  name = trim(name.erase(0, name.find_first_not_of(".~ ")));
  return fmt::format("{}_{}{}feedback.html", name.empty() ? "Participant" : name, person.id,
                     plugin);
}

/// Makes a roster of the students in Moodle's zip, for when no worksheet is given.
Roster downloaded(const ClassResults& results) {
  Roster roster{.kind = Roster::Kind::moodle};
  for (const StudentResult& result : results.students) {
    if (result.lms == Lms::moodle) {
      roster.people.push_back({result.id, result.name});
    }
  }
  if (roster.people.empty()) {
    throw InputError(
        "these results are not from Moodle's zip, so they lack its participant numbers; add "
        "--sheet FILE, the assignment's grading worksheet");
  }
  return roster;
}

Filling recipients(const ClassResults& results, const Roster& roster, const Options& options) {
  if (options.changed_only) {
    return fill_column(results, roster, grade_column(roster), options);
  }
  const Matching matching = match_students(results, roster);
  Filling everyone{.warnings = matching.warnings};
  for (const Match& match : matching.matches) {
    everyone.entries.push_back({match});
  }
  add_notices(everyone.warnings, unsettled(matching.matches));
  return everyone;
}

}  // namespace

Export moodle_feedback(const ClassResults& results, const Options& options) {
  const Roster roster = options.sheet.empty() && !options.changed_only
                            ? downloaded(results)
                            : read_worksheet(options.sheet);
  const Filling filling = recipients(results, roster, options);
  ZipWriter zip;
  std::size_t pages = 0;
  for (const SheetEntry& entry : filling.entries) {
    if (entry.result != nullptr && entry.result->score) {
      zip.add(entry_name(*entry.person), student_page(results, *entry.result));
      ++pages;
    }
  }
  Export made{zip.finish(),
              std::string(plugin),
              filling.warnings,
              {{{"export.feedback.pages", {{"pages", std::to_string(pages)}}}}}};
  if (pages > 0) {
    made.summary.push_back({{"export.feedback.upload"}});
  }
  if (options.sheet.empty()) {
    made.summary.push_back({{"export.feedback.groups"}});
  }
  if (pages > 0 && results.pages_show_hidden) {
    made.warnings.push_back({{"export.feedback.shows_hidden"}});
  }
  return made;
}

}  // namespace grader::exports
