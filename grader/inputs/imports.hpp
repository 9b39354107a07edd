#pragma once

#include "grader/inputs/space.hpp"

namespace grader::inputs {

/// Returns a case with the imports that Python must run before any of the part's scripts.
Case imports_of(const Space& space);

}  // namespace grader::inputs
