#pragma once

#include <vector>

#include "grader/inputs/sample.hpp"

namespace grader::inputs {

/// Whether an argument that rests on an earlier answer is made up, or its call left out.
enum class Guesses { allowed, none };

/// The inputs that some steps of a case give to the part's code, as far as can be told without
/// running any of it. With guesses an input may be wrong, so one that breaks a precondition is left
/// out.
std::vector<Sample> inputs_in(const std::vector<const Step*>& steps, const Space& space,
                              Guesses guesses = Guesses::allowed);

/// Those that a whole case is sure to give.
std::vector<Sample> inputs_in(const Case& where, const Space& space);

}  // namespace grader::inputs
