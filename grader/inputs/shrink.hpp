#pragma once

#include <functional>

#include "grader/inputs/sample.hpp"

namespace grader::inputs {

/// How far from the simplest an input is: first by its size, and then by its letters and numbers.
std::pair<std::size_t, double> complexity_of(const Sample& sample);

/// The simplest input that small steps from `start` reach, where each step must be `still_wanted`.
/// That is asked at most `budget` times, and only of inputs that meet their preconditions, and
/// within their domains or as near to them as `start` is.
Sample shrink(Sample start, std::size_t budget,
              const std::function<bool(const Sample&)>& still_wanted);

}  // namespace grader::inputs
