#pragma once

#include <optional>
#include <vector>

#include "grader/assignment/declaration.hpp"
#include "grader/steps/value.hpp"

namespace grader {

/// The first signature that the arguments fit exactly, or else the first that they can be converted
/// to, as an int to a float or a list to an iterator. Where only an iterator's items can tell two
/// signatures apart, it looks at the first, and replaces that argument with one that still has it.
std::optional<std::size_t> choose_signature(const std::vector<const Declaration*>& signatures,
                                            steps::Values& arguments);

/// Whether a result is plainly of another type, by its own kind and that of its first item. All
/// numbers count as one kind.
bool is_of_other_kind(const steps::Value& result, const Type& type);

/// A result as the declared type, where C++ has an equally good way to say it: 1 for true, or a
/// container for an iterator.
steps::Value as_declared(steps::Value result, const Type& type);

}  // namespace grader
