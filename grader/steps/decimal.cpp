#include "grader/steps/decimal.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "grader/steps/numbers.hpp"

namespace grader::steps {
namespace {

template <class... Format>
std::string digits_of(double number, Format... format) {
  std::array<char, 700> buffer{};  // For 309 digits before the point and 324 after it.
  return {buffer.data(), std::to_chars(buffer.begin(), buffer.end(), number, format...).ptr};
}

char lower(char byte) {
  return byte >= 'A' && byte <= 'Z' ? static_cast<char>(byte - 'A' + 'a') : byte;
}

/// Returns 36 if the byte is not a digit in any base.
int digit_value(char byte) {
  constexpr std::string_view digits = "0123456789abcdefghijklmnopqrstuvwxyz";
  return static_cast<int>(std::min(digits.find(lower(byte)), digits.size()));
}

struct Numeral {
  bool negative;
  std::string body;  ///< In lower case, without the underscores that stand between digits.
};

Numeral clean(std::string_view text, int base) {
  text = strip(text);
  Numeral numeral{text.starts_with('-'), ""};
  text.remove_prefix(numeral.negative || text.starts_with('+') ? 1 : 0);
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] != '_' || at == 0 || at + 1 == text.size() || digit_value(text[at - 1]) >= base ||
        digit_value(text[at + 1]) >= base) {
      numeral.body += lower(text[at]);
    }
  }
  return numeral;
}

/// For a numeral outside the range of a float: true if it is too large, false if too small.
bool overflows(std::string_view body) {
  const auto digits = body.substr(0, body.find('e'));
  const auto point = std::min(digits.find('.'), digits.size());
  const double places =
      static_cast<double>(point) - static_cast<double>(digits.find_first_not_of("0."));
  return places + (digits == body ? 0 : *read_float(body.substr(digits.size() + 1))) > 0;
}

/// Rounds `size` to a multiple of 10 to the power of `zeros`, and returns it as text.
std::string round_whole_digits(double size, int zeros) {
  const std::string whole = digits_of(std::trunc(size), std::chars_format::fixed, 0);
  const int kept = static_cast<int>(whole.size()) - zeros;
  if (kept > 0) {
    return digits_of(size, std::chars_format::scientific, kept - 1);
  }
  const std::string half = "5" + std::string(whole.size() - 1, '0');
  const bool up = kept == 0 && (whole > half || (whole == half && size != std::trunc(size)));
  return up ? fmt::format("1e{}", zeros) : "0";
}

}  // namespace

std::string spell_float(double number) {
  if (std::isnan(number)) {
    return "nan";
  }
  const double size = std::abs(number);
  if (size >= 1e16 || (size < 1e-4 && size > 0)) {
    return digits_of(number, std::chars_format::scientific);
  }
  const std::string text = digits_of(number, std::chars_format::fixed);
  return text.find('.') == std::string::npos ? text + ".0" : text;
}

std::optional<Int> read_int(std::string_view text, int base) {
  auto [negative, body] = clean(text, base);
  if ((base == 2 && body.starts_with("0b")) || (base == 8 && body.starts_with("0o")) ||
      (base == 16 && body.starts_with("0x"))) {
    body.erase(0, 2);
  }
  if (body.empty() || std::ranges::any_of(body, [&](char c) { return digit_value(c) >= base; })) {
    return std::nullopt;
  }
  Int number = 0;
  for (const char digit : body) {
    number = checked_add(checked_multiply(number, base), digit_value(digit));
  }
  return negative ? -number : number;
}

std::optional<double> read_float(std::string_view text) {
  const auto [negative, body] = clean(text, 10);
  double number = 0;
  const char* const end = body.data() + body.size();
  const auto [stop, error] = std::from_chars(body.data(), end, number);
  // Unlike Python, from_chars would accept a second sign, and "nan(1)".
  if (error == std::errc::invalid_argument || stop != end || body.starts_with('-') ||
      body.ends_with(')')) {
    return std::nullopt;
  }
  if (error == std::errc::result_out_of_range) {
    number = overflows(body) ? HUGE_VAL : 0;
  }
  return negative ? -number : number;
}

Int round_to(Int number, Int decimals) {
  if (decimals < -39) {
    return 0;
  }
  Int unit = 1;
  for (; decimals < 0; ++decimals) {
    unit = checked_multiply(unit, 10);
  }
  const Int units = number / unit;
  const Magnitude twice_rest = 2 * magnitude(number % unit);
  const bool away =
      twice_rest > magnitude(unit) || (twice_rest == magnitude(unit) && units % 2 != 0);
  const Int direction = number < 0 ? -1 : 1;
  return checked_multiply(away ? units + direction : units, unit);
}

double round_to(double number, Int decimals) {
  if (!std::isfinite(number) || decimals > 323) {
    return number;
  }
  // Round the exact decimal digits, since scaling by a power of ten would add a rounding error.
  const auto places = static_cast<int>(std::max<Int>(decimals, -400));
  const double size = std::abs(number);
  const double rounded = *read_float(places >= 0 ? digits_of(size, std::chars_format::fixed, places)
                                                 : round_whole_digits(size, -places));
  if (std::isinf(rounded)) {
    throw Raised("OverflowError", "rounded value too large to represent");
  }
  return std::copysign(rounded, number);
}

}  // namespace grader::steps
