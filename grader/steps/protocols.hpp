#pragma once

#include <optional>
#include <string>

#include "grader/steps/value.hpp"

namespace grader::steps {

// Operations that Python can try on any value, such as len() and truth testing.

/// Calls a special method, if the value is an object that has it.
std::optional<Value> call_special(const Value& self, const std::string& name, Values args = {});

/// The items of a list or a tuple, or null for any other value. Student code can reallocate them,
/// so do not hold a reference to an item across any call that could run an object's method.
const Values* sequence_items(const Value& value);

Int length(const Value& value);
bool truth(const Value& value);

/// A TypeError such as "'int' object is not iterable".
Raised unfit(const Value& value, const std::string& complaint);

}  // namespace grader::steps
