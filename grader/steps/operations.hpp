#pragma once

#include <optional>
#include <string_view>

#include "grader/steps/operators.hpp"
#include "grader/steps/value.hpp"

namespace grader::steps {

// Python's operators on values of any type. Comparisons are in comparison.hpp.

Value operate(UnaryOp op, const Value& operand);
Value operate(BinaryOp op, const Value& left, const Value& right);

/// Evaluates `left op= right`. A list, set or dict is changed in place; other values are replaced.
Value operate_in_place(BinaryOp op, const Value& left, const Value& right);

// The parts of operate() that have a file of their own.

/// Applies a Python operator to two numbers. Returns nothing if it is undefined, as & is on floats.
std::optional<Value> calculate(BinaryOp op, const Value& left, const Value& right);

/// Python's `format % values`, for the conversions `s r d i f e g`, the flags `- + 0` and space,
/// and a width and precision in digits. Throws Raised, also for any other conversion.
std::string percent_format(std::string_view format, const Value& values);

}  // namespace grader::steps
