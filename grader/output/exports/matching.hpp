#pragma once

#include <string>
#include <vector>

#include "grader/output/exports/export.hpp"
#include "grader/sheets/roster.hpp"

namespace grader::exports {

/// A person on the sheet and their result. Points into the roster and the results.
struct Match {
  const Person* person;
  const StudentResult* result;  ///< Null if the person has none. A group's members share one.
};

struct Matching {
  std::vector<Match> matches;  ///< Everyone on the sheet, in its order.
  std::vector<Notice> warnings;
  /// Whether a match used Moodle's participant numbers. Those differ from one assignment to the
  /// next, so they prove that the sheet is this assignment's.
  bool proves_assignment = false;
};

/// Finds each person's result. Work from an LMS is matched by its number, and group work by the
/// group's name. A plain folder is matched to the one person whose number, login, email or name it
/// has. A doubtful match is not made, and gets a warning. Throws InputError if nobody matches.
Matching match_students(const ClassResults& results, const Roster& roster);

/// The person's id and name, formatted as StudentIdentity::label() does.
std::string label(const Person& person);

}  // namespace grader::exports
