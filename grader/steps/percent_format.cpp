#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>

#include "grader/steps/budget.hpp"
#include "grader/steps/decimal.hpp"
#include "grader/steps/numbers.hpp"
#include "grader/steps/operations.hpp"
#include "grader/steps/subscripts.hpp"

namespace grader::steps {
namespace {

struct Conversion {
  std::string_view flags;
  std::size_t width = 0;
  std::optional<std::size_t> precision;
  char type = 0;

  bool has(char flag) const { return flags.find(flag) != std::string_view::npos; }
};

std::string_view take_all(std::string_view& text, std::string_view bytes) {
  return take_bytes(text, text.find_first_not_of(bytes));
}

std::size_t take_size(std::string_view& text) {
  const std::size_t size = to_count(read_int(take_all(text, "0123456789")).value_or(0));
  spend_on_bytes(size);
  return size;
}

Conversion take_conversion(std::string_view& format) {
  Conversion conversion{take_all(format, "-+0 "), take_size(format)};
  if (format.starts_with('.')) {
    format.remove_prefix(1);
    conversion.precision = take_size(format);
  }
  if (format.empty()) {
    throw Raised("ValueError", "incomplete format");
  }
  conversion.type = take_character(format).bytes.front();
  return conversion;
}

std::string fill(std::size_t size, std::size_t width, char byte) {
  std::string filling(width - std::min(size, width), byte);
  return filling;
}

std::string float_digits(const Conversion& conversion, double number) {
  const std::size_t precision = conversion.precision.value_or(6);
  auto format = std::chars_format::general;
  if (conversion.type != 'g') {
    format = conversion.type == 'f' ? std::chars_format::fixed : std::chars_format::scientific;
  }
  std::string text(precision + 320, ' ');
  const auto result = std::to_chars(text.data(), text.data() + text.size(),
                                    std::isnan(number) ? std::abs(number) : number, format,
                                    static_cast<int>(precision));
  return {text.data(), result.ptr};
}

std::string convert_number(const Conversion& conversion, const Value& number) {
  if (!is_number(number)) {
    throw Raised("TypeError", fmt::format("%{} format: a real number is required, not {}",
                                          conversion.type, type_name(number)));
  }
  const bool whole = conversion.type == 'd' || conversion.type == 'i';
  std::string digits = whole
                           ? fmt::format("{}", number.is<double>() ? whole_part(number.as<double>())
                                                                   : to_int(number))
                           : float_digits(conversion, to_double(number));
  std::string sign;
  if (digits.starts_with('-')) {
    sign = "-";
    digits.erase(0, 1);
  } else if (conversion.has('+') || conversion.has(' ')) {
    sign = conversion.has('+') ? "+" : " ";
  }
  if (whole) {
    digits.insert(0, fill(digits.size(), conversion.precision.value_or(0), '0'));
  }
  if (conversion.has('0') && !conversion.has('-')) {
    digits.insert(0, fill(sign.size() + digits.size(), conversion.width, '0'));
  }
  return sign + digits;
}

Str convert(const Conversion& conversion, const Value& value) {
  if (conversion.type == 's' || conversion.type == 'r') {
    const Value limit = conversion.precision ? Value(*conversion.precision) : None{};
    return get_slice(conversion.type == 's' ? str(value) : repr(value), {.stop = limit}).as<Str>();
  }
  if (std::string_view("difeg").find(conversion.type) == std::string_view::npos) {
    throw Raised("ValueError", fmt::format("unsupported format character '{}'", conversion.type));
  }
  return Str(convert_number(conversion, value));
}

}  // namespace

std::string percent_format(std::string_view format, const Value& values) {
  spend_on_bytes(format.size());
  const Values items = values.is<Tuple>() ? *values.as<Tuple>() : Values{values};
  auto item = items.begin();
  std::string text;
  for (auto at = format.find('%'); at != std::string_view::npos; at = format.find('%')) {
    text += format.substr(0, at);
    format.remove_prefix(at + 1);
    if (format.starts_with('%')) {
      text += take_character(format).bytes;
      continue;
    }
    const Conversion conversion = take_conversion(format);
    if (item == items.end()) {
      throw Raised("TypeError", "not enough arguments for format string");
    }
    const Str field = convert(conversion, *item++);
    const std::string padding = fill(field.size(), conversion.width, ' ');
    text += conversion.has('-') ? field.bytes() + padding : padding + field.bytes();
  }
  // Python does not complain about an unused argument if it could be a mapping.
  if (item != items.end() && !values.is<Dict>() && !values.is<List>() && !values.is<Range>()) {
    throw Raised("TypeError", "not all arguments converted during string formatting");
  }
  return text.append(format);
}

}  // namespace grader::steps
