#pragma once

#include "grader/steps/value.hpp"

namespace grader::steps {

/// The bounds of a slice, `start:stop:step`. Each is an int or None.
struct Bounds {
  Value start, stop, step;

  /// The positions that the slice selects in a sequence of that size.
  Progression positions(Int size) const;
};

Value get_item(const Value& self, const Value& key);
void set_item(const Value& self, const Value& key, const Value& value);

Value get_slice(const Value& self, const Bounds& bounds);
void set_slice(const Value& self, const Bounds& bounds, const Value& iterable);

}  // namespace grader::steps
