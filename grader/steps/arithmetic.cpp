#include <cmath>

#include "grader/steps/numbers.hpp"
#include "grader/steps/operations.hpp"

namespace grader::steps {
namespace {

template <class Number>
void refuse_zero(Number divisor, const char* message) {
  if (divisor == 0) {
    throw Raised("ZeroDivisionError", message);
  }
}

/// Divides with one rounding. Converting both sides to floats first would round three times.
double true_divide(Int left, Int right) {
  refuse_zero(right, "division by zero");
  const Magnitude divisor = magnitude(right);
  Magnitude quotient = magnitude(left) / divisor;
  Magnitude remainder = magnitude(left) % divisor;
  int exponent = 0;
  for (; remainder != 0 && quotient >> 56 == 0; --exponent) {
    quotient = quotient * 2 + remainder * 2 / divisor;
    remainder = remainder * 2 % divisor;
  }
  // If there is a remainder, set the lowest bit, so that rounding does not see a false tie.
  const double result =
      std::ldexp(static_cast<double>(quotient | (remainder != 0 ? 1 : 0)), exponent);
  return (left < 0) == (right < 0) ? result : -result;
}

Int modulo(Int left, Int right) {
  refuse_zero(right, "integer modulo by zero");
  const Int remainder = right == -1 ? 0 : left % right;
  return remainder != 0 && (remainder < 0) != (right < 0) ? remainder + right : remainder;
}

Int floor_divide(Int left, Int right) {
  refuse_zero(right, "integer division or modulo by zero");
  if (right == -1) {
    return checked_subtract(0, left);
  }
  return left / right - (left % right != 0 && (left < 0) != (right < 0) ? 1 : 0);
}

double modulo(double left, double right) {
  refuse_zero(right, "float modulo");
  const double remainder = std::fmod(left, right);
  if (remainder == 0) {
    return std::copysign(0.0, right);
  }
  return (remainder < 0) != (right < 0) ? remainder + right : remainder;
}

double floor_divide(double left, double right) {
  refuse_zero(right, "float floor division by zero");
  const double remainder = std::fmod(left, right);
  const bool borrows = remainder != 0 && (remainder < 0) != (right < 0);
  const double quotient = (left - remainder) / right - (borrows ? 1 : 0);
  if (quotient == 0) {
    return std::copysign(0.0, left / right);
  }
  const double below = std::floor(quotient);
  return quotient - below > 0.5 ? below + 1 : below;
}

double power(double base, double exponent) {
  const double result = std::pow(base, exponent);
  if (std::isfinite(result) || !std::isfinite(base) || !std::isfinite(exponent)) {
    return result;
  }
  refuse_zero(base, "0.0 cannot be raised to a negative power");
  if (std::isnan(result)) {
    throw Exhausted("a power is a complex number");
  }
  throw Raised("OverflowError", "(34, 'Numerical result out of range')");
}

Value power(Int base, Int exponent) {
  if (exponent < 0) {
    return power(static_cast<double>(base), static_cast<double>(exponent));
  }
  Int result = 1;
  for (; exponent > 0; exponent /= 2) {
    result = exponent % 2 == 1 ? checked_multiply(result, base) : result;
    base = exponent > 1 ? checked_multiply(base, base) : base;
  }
  return result;
}

Value calculate_ints(BinaryOp op, Int left, Int right) {
  switch (op) {
    case BinaryOp::add:
      return checked_add(left, right);
    case BinaryOp::subtract:
      return checked_subtract(left, right);
    case BinaryOp::multiply:
      return checked_multiply(left, right);
    case BinaryOp::divide:
      return true_divide(left, right);
    case BinaryOp::floor_divide:
      return floor_divide(left, right);
    case BinaryOp::modulo:
      return modulo(left, right);
    case BinaryOp::power:
      return power(left, right);
    case BinaryOp::bit_and:
      return left & right;
    case BinaryOp::bit_xor:
      return left ^ right;
    default:
      return left | right;
  }
}

std::optional<Value> calculate_floats(BinaryOp op, double left, double right) {
  switch (op) {
    case BinaryOp::add:
      return left + right;
    case BinaryOp::subtract:
      return left - right;
    case BinaryOp::multiply:
      return left * right;
    case BinaryOp::divide:
      refuse_zero(right, "float division by zero");
      return left / right;
    case BinaryOp::floor_divide:
      return floor_divide(left, right);
    case BinaryOp::modulo:
      return modulo(left, right);
    case BinaryOp::power:
      return power(left, right);
    default:
      return std::nullopt;
  }
}

}  // namespace

std::optional<Value> calculate(BinaryOp op, const Value& left, const Value& right) {
  if (left.is<double>() || right.is<double>()) {
    return calculate_floats(op, to_double(left), to_double(right));
  }
  const Value result = calculate_ints(op, to_int(left), to_int(right));
  const bool bitwise = op == BinaryOp::bit_and || op == BinaryOp::bit_xor || op == BinaryOp::bit_or;
  return bitwise && left.is<bool>() && right.is<bool>() ? Value(result.as<Int>() != 0) : result;
}

}  // namespace grader::steps
