#include "grader/util/clock_time.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "grader/util/text.hpp"

namespace grader {

std::optional<ClockTime> clock_time(int year, int month, int day, int hour, int minute) {
  const auto date = std::chrono::year(year) / month / day;
  if (month > 12 || day > 31 || !date.ok() || hour > 23 || minute > 59) {
    return std::nullopt;
  }
  return std::chrono::local_days(date) + std::chrono::hours(hour) + std::chrono::minutes(minute);
}

std::optional<ClockTime> parse_clock_time(std::string_view text) {
  const std::string time(trim(text));
  std::string shape = time;
  std::ranges::replace_if(
      shape, [](char byte) { return byte >= '0' && byte <= '9'; }, '0');
  std::ranges::replace(shape, 'T', ' ');
  if (shape != "0000-00-00 00:00" && shape != "0000-00-00 00:00:00") {
    return std::nullopt;
  }
  const auto from = [&](std::size_t start) { return std::stoi(time.substr(start)); };
  return clock_time(from(0), from(5), from(8), from(11), from(14));
}

std::string clock_text(ClockTime time) {
  const auto midnight = std::chrono::floor<std::chrono::days>(time);
  const std::chrono::year_month_day date(midnight);
  const auto minutes = (time - midnight).count();
  return fmt::format("{:04}-{:02}-{:02} {:02}:{:02}", static_cast<int>(date.year()),
                     static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()),
                     minutes / 60, minutes % 60);
}

}  // namespace grader
