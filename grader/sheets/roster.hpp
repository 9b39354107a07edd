#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

#include "grader/sheets/sheet.hpp"

namespace grader {

struct Person {
  /// Unique and never empty. It is Moodle's participant number (`4711`), Canvas's `ID` or GitHub
  /// Classroom's `identifier`. In any other sheet it is the id, or else the login, email or name.
  std::string id;
  std::string name;   ///< Empty under blind marking.
  std::string group;  ///< The name of the team that hands in together. Empty if there is none.
  /// Other names their folder may have: login, GitHub user, email, the email up to the @, ID
  /// number, and their name in either order. Compare with folded(). Two people may share a key.
  std::vector<std::string> keys;
  std::size_t row = 0;  ///< The index of their row in `Sheet::rows`.
};

/// Everyone in a class, in the order in which the sheet lists them.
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
