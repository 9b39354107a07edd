#pragma once

#include <functional>

#include "grader/inputs/sample.hpp"

namespace grader::inputs {

/// Measures how complex an input is: first by its size, and then by its letters and numbers.
std::pair<std::size_t, double> complexity_of(const Sample& sample);

/// Simplifies `start` in small steps, keeping a step only if `still_wanted` accepts the result.
/// `still_wanted` is called at most `budget` times, and only on inputs that meet their
/// preconditions and are no further outside their domains than `start` is.
Sample shrink(Sample start, std::size_t budget,
              const std::function<bool(const Sample&)>& still_wanted);

}  // namespace grader::inputs
