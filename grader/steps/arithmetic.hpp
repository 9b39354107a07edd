#pragma once

#include <optional>

#include "grader/steps/operators.hpp"
#include "grader/steps/value.hpp"

namespace grader::steps {

/// Python's operators on two numbers, or nothing if one does not apply, as & to a float.
std::optional<Value> calculate(BinaryOp op, const Value& left, const Value& right);

}  // namespace grader::steps
