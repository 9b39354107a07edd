#pragma once

#include <functional>
#include <optional>

#include "grader/steps/value.hpp"

namespace grader::steps {

using Producer = std::function<std::optional<Value>()>;

/// An iterator over the results of `produce`. It ends for good once that returns nothing or throws.
IteratorPtr generate(Producer produce, bool endless = false);

/// Calls Iterator::next() and spends fuel for it.
std::optional<Value> pull(const IteratorPtr& iterator);

bool is_iterable(const Value& value);

/// Returns all the items of an iterable, and spends fuel for each.
Values collect(const Value& iterable);

/// Python's dict() of a dict or of an iterable of pairs.
Value collect_dict(const Value& source);

}  // namespace grader::steps
