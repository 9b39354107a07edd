#include "grader/assignment/fields.hpp"

#include <fmt/format.h>

#include <cmath>

#include "grader/steps/value_json.hpp"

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

steps::Value read_value(const JsonView& field) {
  try {
    return steps::from_json(field.raw());
  } catch (const std::exception& error) {
    field.fail(error.what());
  }
}

RunLimits read_limits(const JsonView& field, RunLimits limits) {
  field.allow_keys({"cpu_seconds", "memory_mb", "output_kb", "disk_mb"});
  if (const auto cpu = field.find("cpu_seconds")) {
    limits.cpu = std::chrono::microseconds(std::llround(cpu->number(0.05, 600) * 1e6));
  }
  const auto read_size = [&](const std::string& key, int least, int most, std::size_t& size) {
    if (const auto found = field.find(key)) {
      size = static_cast<std::size_t>(found->integer(least, most));
    }
  };
  read_size("memory_mb", 64, 65'536, limits.memory_mb);
  read_size("output_kb", 1, 65'536, limits.output_kb);
  read_size("disk_mb", 1, 65'536, limits.disk_mb);
  return limits;
}

}  // namespace grader
