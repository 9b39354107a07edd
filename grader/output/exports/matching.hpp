#pragma once

#include <string>
#include <vector>

#include "grader/output/exports/export.hpp"
#include "grader/sheets/roster.hpp"

namespace grader::exports {

/// Points into the results and the roster.
struct Match {
  const Person* person;
  const StudentResult* result;  ///< Null if they have none. A group's members share one.
};

struct Matching {
  std::vector<Match> matches;  ///< Everyone on the sheet, in its order.
  std::vector<Notice> warnings;
  /// Whether it rests on Moodle's participant numbers. Those differ from one assignment to the
  /// next, so they prove that the sheet is this assignment's.
  bool proves_assignment = false;
};

/// Finds each person's result. Work from an LMS is joined on its number, and a group's on the
/// group's name. A plain folder is joined on the one person whose number, login, email or name it
/// has. Whatever is in doubt is left unmatched, with a warning. Throws InputError if nobody
/// matches.
Matching match_students(const ClassResults& results, const Roster& roster);

/// As the results name their students.
std::string label(const Person& person);

}  // namespace grader::exports
