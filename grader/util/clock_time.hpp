#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace grader {

/// A date and a time to the minute, as a wall clock shows them. It has no time zone.
using ClockTime = std::chrono::local_time<std::chrono::minutes>;

/// Returns nothing if there is no such date or time.
std::optional<ClockTime> clock_time(int year, int month, int day, int hour, int minute);

/// Parses `2026-06-03 23:59`. A T may stand for the space, and seconds are dropped.
std::optional<ClockTime> parse_clock_time(std::string_view text);

/// The inverse of parse_clock_time(). These texts sort as their times do.
std::string clock_text(ClockTime time);

}  // namespace grader
