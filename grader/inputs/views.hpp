#pragma once

#include <string>

#include "grader/inputs/space.hpp"

// A view is an expression that shows a value alike for every right solution, in either language:
// with sets and dicts sorted, iterators read, and objects reduced to what is declared of them.

namespace grader::inputs {

/// The view of `subject`, which it may name several times. Empty if nothing of it can be shown.
std::string view_of(const std::string& subject, const Type& type, const Space& space);

/// Of an object, only its attributes. Empty if it has none.
std::string attributes_of(const std::string& subject, const Type& type, const Space& space);

}  // namespace grader::inputs
