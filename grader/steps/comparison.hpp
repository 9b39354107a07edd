#pragma once

#include "grader/steps/operators.hpp"
#include "grader/steps/value.hpp"

namespace grader::steps {

/// Applies a Python comparison operator. The tolerance applies to ==, !=, <= and >=, and to testing
/// whether a float is in a container.
bool compare(CompareOp op, const Value& left, const Value& right, const Tolerance& tolerance = {});

/// Equality as containers use it for their items: an object equals itself, whatever __eq__ says.
bool same_item(const Value& left, const Value& right, const Tolerance& tolerance = {});

/// Whether the value is a set, or a dict's keys() or items().
bool is_set_like(const Value& value);

}  // namespace grader::steps
