#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "grader/sheets/roster.hpp"
#include "grader/util/clock_time.hpp"

namespace grader {

/// What a roster says of when a person handed in.
struct HandInTime {
  std::optional<ClockTime> time;  ///< Absent unless the cell can be read in only one way.

  /// The days begun since the person's due date in Moodle, which knows its own time zone and
  /// extensions. 0 if Moodle does not call the work late. Absent if the roster is not Moodle's.
  std::optional<int> days_in_moodle;
};

/// By Person::id. Empty if the roster has no column for either. Throws InputError.
std::map<std::string, HandInTime> hand_in_times(const Roster& roster);

/// Parses a time as Moodle writes it in English, Catalan or Spanish, such as `Wednesday, 3 June
/// 2026, 11:59 PM`, or as parse_clock_time() does. The month is never guessed from a number.
std::optional<ClockTime> parse_lms_time(std::string_view text);

/// The days begun in a status such as `Submitted for grading - 2 days 3 hours late`. Otherwise 0.
int days_late_in(std::string_view status);

}  // namespace grader
