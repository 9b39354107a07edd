#pragma once

#include <functional>
#include <optional>

#include "grader/steps/value.hpp"

namespace grader::steps {

using Producer = std::function<std::optional<Value>()>;

/// An iterator over what `produce` gives. Like a generator, it is over once that ends or throws.
IteratorPtr generate(Producer produce, bool endless = false);

/// Iterator::next(), for fuel.
std::optional<Value> pull(const IteratorPtr& iterator);

bool is_iterable(const Value& value);

/// All the items of an iterable, paid for.
Values collect(const Value& iterable);

/// Python's dict() of a dict or of an iterable of pairs.
Value collect_dict(const Value& source);

}  // namespace grader::steps
