#pragma once

#include "grader/steps/operators.hpp"
#include "grader/steps/value.hpp"

namespace grader::steps {

/// Python's comparison operators. The tolerance applies to ==, !=, <= and >=, and to whether a
/// float is in a container.
bool compare(CompareOp op, const Value& left, const Value& right, const Tolerance& tolerance = {});

/// How containers compare their items: an object is itself, whatever its __eq__ says.
bool same_item(const Value& left, const Value& right, const Tolerance& tolerance = {});

/// A set, or a view of keys or items.
bool is_set_like(const Value& value);

}  // namespace grader::steps
