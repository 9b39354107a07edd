#pragma once

#include "grader/steps/operators.hpp"
#include "grader/steps/value.hpp"

namespace grader::steps {

// Python's operators on values of any type. Comparisons are in comparison.hpp.

Value operate(UnaryOp op, const Value& operand);
Value operate(BinaryOp op, const Value& left, const Value& right);

/// Evaluates `left op= right`. A list, set or dict is changed in place; other values are replaced.
Value operate_in_place(BinaryOp op, const Value& left, const Value& right);

}  // namespace grader::steps
