#pragma once

#include <set>
#include <span>
#include <string>
#include <vector>

#include "grader/inputs/sample.hpp"

namespace grader::inputs {

/// Narrows the entries to what all the `examples`, which may be of other shapes too, have in
/// common: a sign, not being empty, order, and so on. The grader cannot read the statement, so
/// these are its only word on what the statement allows. A limit that the teacher has stated stays
/// as it is. Gives a phrase for each limit that it set.
std::set<std::string> keep_to_examples(std::span<Shape> entries,
                                       const std::vector<Sample>& examples);

}  // namespace grader::inputs
