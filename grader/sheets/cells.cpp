#include "grader/sheets/cells.hpp"

#include <algorithm>
#include <charconv>

#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader {
namespace {

constexpr std::string_view formula_starts = "=+-@";

std::string_view without_spaces(std::string_view text) {
  for (std::size_t before = 0; before != text.size();) {
    before = text.size();
    text = trim(text);
    for (const std::string_view space : {"\u00a0", "\u200b", "\u202f", "\ufeff"}) {
      text.remove_prefix(text.starts_with(space) ? space.size() : 0);
      text.remove_suffix(text.ends_with(space) ? space.size() : 0);
    }
  }
  return text;
}

/// Removes the thousands separators from `whole`. A separator in any other position is kept.
std::string ungrouped(std::string_view whole, char separator) {
  std::string digits;
  for (std::size_t i = 0; i < whole.size(); ++i) {
    if (whole[i] != separator || i == 0 || (whole.size() - i) % 4 != 0) {
      digits += whole[i];
    }
  }
  return digits;
}

}  // namespace

std::string_view cell_text(std::string_view cell) {
  cell = without_spaces(cell);
  const bool guarded =
      cell.starts_with('\'') && trim(cell.substr(1)).find_first_of(formula_starts) == 0;
  return guarded ? trim(cell.substr(1)) : cell;
}

std::optional<double> cell_number(std::string_view cell) {
  std::string text(without_spaces(cell));
  if (text.find_first_not_of("-0123456789.,") != std::string::npos) {
    return std::nullopt;
  }
  if (const auto point = text.find_last_of(".,"); point != std::string::npos) {
    text = ungrouped(text.substr(0, point), text[point] == '.' ? ',' : '.') + '.' +
           text.substr(point + 1);
  }
  double number = 0;
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, number);
  return error == std::errc{} && stop == end ? std::optional(number) : std::nullopt;
}

std::string_view without_zero_decimals(std::string_view text) {
  const std::string_view whole = text.substr(0, text.find_first_not_of("0123456789"));
  return !whole.empty() && is_one_of(text.substr(whole.size()), {".0", ".00", ",0", ",00"}) ? whole
                                                                                            : text;
}

bool is_formula(std::string_view cell) {
  cell = without_spaces(cell);
  return cell.find_first_of(formula_starts) == 0 && cell != "-" && !cell_number(cell);
}

std::string defused(std::string_view cell) {
  return (is_formula(cell) ? "'" : "") + std::string(cell);
}

std::string folded(std::string_view text) {
  std::string plain = normalised(text, Disregard::typography);
  std::ranges::replace_if(
      plain, [](char c) { return c == '_' || c == '-' || c == '\t' || c == '\n'; }, ' ');
  plain.erase(
      std::unique(plain.begin(), plain.end(), [](char a, char b) { return a == ' ' && b == ' '; }),
      plain.end());
  return std::string(trim(plain));
}

}  // namespace grader
