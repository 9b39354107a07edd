#pragma once

#include <optional>

#include "grader/steps/operators.hpp"
#include "grader/steps/value.hpp"

namespace grader::steps {

/// Applies a Python operator to two numbers. Returns nothing if it is undefined, as & is on floats.
std::optional<Value> calculate(BinaryOp op, const Value& left, const Value& right);

}  // namespace grader::steps
