#pragma once

#include <optional>
#include <vector>

#include "grader/assignment/declaration.hpp"
#include "grader/steps/value.hpp"

namespace grader {

/// Returns the first signature that the arguments fit exactly, or else the first that they convert
/// to (an int to a float, a list to an iterator). If only an iterator's items tell two signatures
/// apart, reads the first item and replaces the argument with an iterator that still yields it.
std::optional<std::size_t> choose_signature(const std::vector<const Declaration*>& signatures,
                                            steps::Values& arguments);

/// Whether a result is clearly not of `type`, judging by its kind and a list's first item. All
/// numbers count as one kind.
bool is_of_other_kind(const steps::Value& result, const Type& type);

/// Whether a result, or a list's first item, has an integer type where `type` has a real.
bool cannot_hold_decimals(const steps::Value& result, const Type& type);

/// Converts a result to the declared type where C++ has an equally valid form: 1 for true, or a
/// container for an iterator.
steps::Value as_declared(steps::Value result, const Type& type);

}  // namespace grader
