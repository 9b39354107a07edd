#include "grader/assignment/fields.hpp"

#include <fmt/core.h>

#include <cmath>

namespace grader {

void require_known_format(const JsonView& file) {
  const JsonView format = file.at("format");
  if (const auto number = format.integer(1, 1'000'000); number != 1) {
    format.fail(fmt::format("format {} needs a newer grader; this one reads format 1", number));
  }
}

Decimal read_decimal(const JsonView& number, double least, double most) {
  const double value = number.number(least, most);
  const Decimal decimal{std::llround(value * Decimal::scale)};
  if (static_cast<double>(decimal.millionths) / Decimal::scale != value) {
    number.fail(fmt::format("{} has more than six decimals", value));
  }
  return decimal;
}

}  // namespace grader
