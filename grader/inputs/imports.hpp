#pragma once

#include "grader/inputs/space.hpp"

namespace grader::inputs {

/// A case with what Python has to run before any of the part's scripts.
Case imports_of(const Space& space);

}  // namespace grader::inputs
