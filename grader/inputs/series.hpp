#pragma once

#include <vector>

#include "grader/inputs/sample.hpp"

namespace grader::inputs {

/// Distinct inputs for a part, all within its domains and preconditions. The same recipe always
/// gives the same inputs.
struct Series {
  std::vector<Sample> edges;
  std::vector<Sample> grown;  ///< Random inputs, from small to large.
};

/// Draws the edge cases and `count` grown inputs, or fewer if no more can be found. Throws
/// InputError, quoting an input that was tried, if some function or method has no valid input.
Series series_of(const Space& space, std::size_t count);

/// Throws the InputError that says no input meets the precondition.
[[noreturn]] void never_holds(const Breach& breach);

}  // namespace grader::inputs
