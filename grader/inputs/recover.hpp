#pragma once

#include <set>
#include <span>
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

/// Narrows the entries to what all the `examples` (which may be of other shapes) have in common: a
/// sign, not being empty, order, and so on. The grader cannot read the problem statement, so the
/// examples are its only evidence of what is allowed. Limits that the teacher stated are not
/// changed. Returns a phrase describing each limit that was set.
std::set<std::string> keep_to_examples(std::span<ValueSpace> entries,
                                       const std::vector<Sample>& examples);

}  // namespace grader::inputs
