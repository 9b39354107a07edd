#pragma once

#include <vector>

#include "grader/inputs/sample.hpp"

namespace grader::inputs {

/// Different inputs of a part, all within its domains and preconditions. The same recipe gives the
/// same ones.
struct Series {
  std::vector<Sample> edges;
  std::vector<Sample> grown;  ///< From small to large.
};

/// With `count` grown inputs, or fewer if no more can be found. Throws InputError, with an input
/// that was tried, if some function or method can never be called.
Series series_of(const Space& space, std::size_t count);

/// Throws that error for a precondition.
[[noreturn]] void never_holds(const Breach& breach);

}  // namespace grader::inputs
