#include "grader/steps/numbers.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace grader::steps {
namespace {

constexpr double int_limit = 0x1p127;

void refuse_overflow(bool overflowed) {
  if (overflowed) {
    throw Exhausted("an integer needs more than 128 bits");
  }
}

std::partial_ordering compare_mixed(Int left, double right) {
  if (std::isnan(right) || right >= int_limit || right < -int_limit) {
    return 0.0 <=> right;
  }
  const double whole = std::trunc(right);
  const auto order = left <=> static_cast<Int>(whole);
  return std::is_neq(order) ? order : whole <=> right;
}

}  // namespace

Magnitude magnitude(Int number) {
  return number < 0 ? -static_cast<Magnitude>(number) : static_cast<Magnitude>(number);
}

Int checked_add(Int left, Int right) {
  refuse_overflow(__builtin_add_overflow(left, right, &left));
  return left;
}

Int checked_subtract(Int left, Int right) {
  refuse_overflow(__builtin_sub_overflow(left, right, &left));
  return left;
}

Int checked_multiply(Int left, Int right) {
  refuse_overflow(__builtin_mul_overflow(left, right, &left));
  return left;
}

bool is_number(const Value& value) {
  return value.is<Int>() || value.is<double>() || value.is<bool>();
}

std::optional<Int> if_int(const Value& value) {
  if (value.is<bool>()) {
    return value.as<bool>() ? 1 : 0;
  }
  return value.is<Int>() ? std::optional(value.as<Int>()) : std::nullopt;
}

Int to_int(const Value& value) {
  if (const auto number = if_int(value)) {
    return *number;
  }
  throw Raised("TypeError",
               "'" + type_name(value) + "' object cannot be interpreted as an integer");
}

std::size_t to_count(Int number) {
  return static_cast<std::size_t>(
      std::clamp<Int>(number, 0, std::numeric_limits<std::size_t>::max()));
}

Int whole_part(double number) {
  if (std::isnan(number)) {
    throw Raised("ValueError", "cannot convert float NaN to integer");
  }
  if (std::isinf(number)) {
    throw Raised("OverflowError", "cannot convert float infinity to integer");
  }
  refuse_overflow(std::abs(number) >= int_limit);
  return static_cast<Int>(number);
}

double to_double(const Value& number) {
  return number.is<double>() ? number.as<double>() : static_cast<double>(to_int(number));
}

std::partial_ordering compare_numbers(const Value& left, const Value& right) {
  if (left.is<double>()) {
    return right.is<double>() ? left.as<double>() <=> right.as<double>()
                              : 0 <=> compare_mixed(to_int(right), left.as<double>());
  }
  return right.is<double>() ? compare_mixed(to_int(left), right.as<double>())
                            : to_int(left) <=> to_int(right);
}

bool is_close(const Value& left, const Value& right, const Tolerance& tolerance) {
  if (std::is_eq(compare_numbers(left, right))) {
    return true;
  }
  if (tolerance.is_zero() || left.is<bool>() || right.is<bool>() ||
      (left.is<Int>() && right.is<Int>())) {
    return false;
  }
  const double ours = to_double(left);
  const double theirs = to_double(right);
  const double distance = std::abs(ours - theirs);
  if (tolerance.is_default && left.is<Int>() != right.is<Int>()) {
    // The relative tolerance alone would accept 10000000000.5 for the integer 10000000000.
    const double real = left.is<Int>() ? theirs : ours;
    if (real == std::trunc(real) || distance > 1e-3) {
      return false;
    }
  }
  const double scale =
      tolerance.is_default && theirs == 0 ? 1 : std::max(std::abs(ours), std::abs(theirs));
  return std::isfinite(ours) && std::isfinite(theirs) &&
         distance <= std::max(tolerance.absolute, tolerance.relative * scale);
}

}  // namespace grader::steps
