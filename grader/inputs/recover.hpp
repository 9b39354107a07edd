#pragma once

#include <vector>

#include "grader/inputs/sample.hpp"

namespace grader::inputs {

/// The inputs that some steps of a case give to the part's code, as far as can be told without
/// running any of it. So one that depends on an earlier answer may be wrong, or be left out, as is
/// any that breaks a precondition.
std::vector<Sample> inputs_in(const std::vector<const Step*>& steps, const Space& space);

}  // namespace grader::inputs
