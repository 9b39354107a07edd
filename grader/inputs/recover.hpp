#pragma once

#include <vector>

#include "grader/inputs/sample.hpp"

namespace grader::inputs {

/// What to do when an argument depends on an earlier call's result: guess it, or skip the call.
enum class Guesses { allowed, none };

/// Finds the inputs that these steps pass to the part's code, without running that code. A guess
/// may be wrong, so with guesses allowed, inputs that break a precondition are left out.
std::vector<Sample> inputs_in(const std::vector<const Step*>& steps, const Space& space,
                              Guesses guesses = Guesses::allowed);

/// Finds the inputs that a whole case passes to the part's code, without guessing.
std::vector<Sample> inputs_in(const Case& where, const Space& space);

}  // namespace grader::inputs
