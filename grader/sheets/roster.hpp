#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

#include "grader/sheets/sheet.hpp"

namespace grader {

struct Person {
  /// Never empty, and unique. Moodle's participant number (`4711`), Canvas's `ID`, GitHub
  /// Classroom's `identifier`; in any other sheet its id, else its login, email or name.
  std::string id;
  std::string name;   ///< Empty under blind marking.
  std::string group;  ///< The team that hands in together, by name. Empty if the sheet has none.
  /// What else their folder may be named by: login, GitHub user, email, the email's first half, ID
  /// number, and the name in either order. Compare them folded(). Two people may share one.
  std::vector<std::string> keys;
  std::size_t row = 0;  ///< In the sheet's `rows`.
};

/// Everyone in a class, in the order of their sheet.
struct Roster {
  enum class Kind { moodle, canvas, classroom, plain };

  Kind kind = Kind::plain;
  std::vector<Person> people;
  Sheet sheet;
};

/// Reads Moodle's grading worksheet, Canvas's gradebook, GitHub Classroom's roster, or any sheet
/// with a column of ids, logins, emails or names. Throws InputError, also if nobody is on it.
Roster read_roster(const std::filesystem::path& file);

}  // namespace grader
