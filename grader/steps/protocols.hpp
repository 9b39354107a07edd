#pragma once

#include <optional>
#include <string>

#include "grader/steps/value.hpp"

namespace grader::steps {

// The questions that Python can ask of any value.

/// Calls a special method, if the value is an object that has it.
std::optional<Value> call_special(const Value& self, const std::string& name, Values args = {});

/// The items of a list or a tuple; null for anything else. They may move whenever the student's
/// code runs, so hold no reference to one across a call that could reach an object.
const Values* sequence_items(const Value& value);

Int length(const Value& value);
bool truth(const Value& value);

/// A TypeError such as "'int' object is not iterable".
Raised unfit(const Value& value, const std::string& complaint);

}  // namespace grader::steps
