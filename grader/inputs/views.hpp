#pragma once

#include <string>

#include "grader/inputs/space.hpp"

// A view is an expression that shows a value identically for every correct solution, in either
// language. It sorts sets and dicts, reads iterators, and shows only objects' declared members.

namespace grader::inputs {

/// The view of `subject`, which may occur in it several times. Empty if nothing can be shown.
std::string view_of(const std::string& subject, const Type& type, const Space& space);

/// Returns a view of only the attributes of an object. Empty if it has none.
std::string attributes_of(const std::string& subject, const Type& type, const Space& space);

}  // namespace grader::inputs
