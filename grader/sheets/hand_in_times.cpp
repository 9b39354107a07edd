#include "grader/sheets/hand_in_times.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <vector>

#include "grader/sheets/cells.hpp"
#include "grader/sheets/headings.hpp"
#include "grader/util/text.hpp"

namespace grader {
namespace {

constexpr std::array<std::array<std::string_view, 3>, 12> month_names = {{
    {"january", "gener", "enero"},
    {"february", "febrer", "febrero"},
    {"march", "marc", "marzo"},
    {"april", "abril", "abril"},
    {"may", "maig", "mayo"},
    {"june", "juny", "junio"},
    {"july", "juliol", "julio"},
    {"august", "agost", "agosto"},
    {"september", "setembre", "septiembre"},
    {"october", "octubre", "octubre"},
    {"november", "novembre", "noviembre"},
    {"december", "desembre", "diciembre"},
}};

/// The runs of letters and the runs of digits, folded.
std::vector<std::string> words_and_numbers(std::string_view text) {
  const auto kind_of = [](unsigned char byte) {
    return std::isdigit(byte) != 0 ? '0' : std::isalpha(byte) != 0 ? 'a' : ' ';
  };
  std::vector<std::string> words;
  char last = ' ';
  for (const char byte : folded(text)) {
    const char kind = kind_of(static_cast<unsigned char>(byte));
    if (kind != ' ') {
      (kind == last ? words.back() : words.emplace_back()) += byte;
    }
    last = kind;
  }
  return words;
}

std::optional<int> small_number(const std::string& word) {
  const bool is_small = word.size() <= 4 && word.front() <= '9';
  return is_small ? std::optional(std::stoi(word)) : std::nullopt;
}

}  // namespace

std::optional<ClockTime> parse_lms_time(std::string_view text) {
  if (const auto time = parse_clock_time(text)) {
    return time;
  }
  const auto words = words_and_numbers(text);
  std::vector<int> numbers;
  std::vector<int> months;
  std::string ending;  // The letters after the last number.
  for (const std::string& word : words) {
    const auto number = small_number(word);
    ending = number ? "" : ending.append(word);
    if (number) {
      numbers.push_back(*number);
    }
    for (std::size_t i = 0; i < month_names.size(); ++i) {
      if (std::ranges::count(month_names[i], word) > 0 || word == month_names[i][0].substr(0, 3)) {
        months.push_back(static_cast<int>(i) + 1);
      }
    }
  }
  // Where the year comes first, the month is next. A sixth number must be seconds, and no zone.
  if (const auto colons = std::ranges::count(text, ':');
      months.empty() && (colons == 1 || colons == 2) && std::ssize(numbers) == 4 + colons &&
      numbers[0] >= 1000) {
    months = {numbers[1]};
    numbers = {numbers[2], numbers[0], numbers[3], numbers[4]};
  }
  if (numbers.size() != 4 || months.size() != 1 || numbers[1] < 1000 ||
      !is_one_of(ending, {"", "am", "pm"})) {
    return std::nullopt;
  }
  int hour = numbers[2];
  if (!ending.empty() && hour <= 12) {
    hour = hour % 12 + (ending == "pm" ? 12 : 0);
  }
  return clock_time(numbers[1], months.front(), numbers[0], hour, numbers[3]);
}

int days_late_in(std::string_view status) {
  constexpr int days_in_year = 365;
  int days = 0;
  const auto words = words_and_numbers(status);
  for (std::size_t i = 0; i + 2 < words.size(); ++i) {
    if (const auto count = small_number(words[i])) {
      const std::string& unit = words[i + 1];
      if (is_one_of(unit, {"day", "days", "dia", "dies", "dias"})) {
        days += *count;
      } else if (is_one_of(unit, {"year", "years", "any", "anys", "ano", "anos"})) {
        days += *count * days_in_year;
      }
      if (is_one_of(words[i + 2], {"late", "tard", "despues", "tarde"})) {
        return days + 1;  // Moodle drops the smaller units, so another day has always begun.
      }
    }
  }
  return 0;
}

std::map<std::string, HandInTime> hand_in_times(const Roster& roster) {
  const Sheet& sheet = roster.sheet;
  const auto time = sheet.find_column(moodle_heading::handed_in);
  const bool is_moodle = roster.kind == Roster::Kind::moodle;
  const auto status = is_moodle ? sheet.find_column(moodle_heading::status) : std::nullopt;
  std::map<std::string, HandInTime> times;
  if (!time && !status) {
    return times;
  }
  for (const Person& person : roster.people) {
    const SheetRow& row = sheet.rows[person.row];
    times[person.id] = {parse_lms_time(row.text(time)),
                        is_moodle ? std::optional(days_late_in(row.text(status))) : std::nullopt};
  }
  return times;
}

}  // namespace grader
