#pragma once

#include <set>
#include <span>
#include <string>
#include <vector>

#include "grader/inputs/sample.hpp"

namespace grader::inputs {

/// Narrows the entries to what all the `examples` (which may be of other shapes) have in common: a
/// sign, not being empty, order, and so on. The grader cannot read the problem statement, so the
/// examples are its only evidence of what is allowed. Limits that the teacher stated are not
/// changed. Returns a phrase describing each limit that was set.
std::set<std::string> keep_to_examples(std::span<ValueSpace> entries,
                                       const std::vector<Sample>& examples);

}  // namespace grader::inputs
