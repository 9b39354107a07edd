#pragma once

#include "grader/assignment/assignment.hpp"

namespace grader {

/// Whether the order of a dict's keys counts in this step. It does if the step expects a dict that
/// it was given, and the part's examples reorder such dicts. Otherwise doing nothing would pass.
bool asks_for_order(const Case& where, const Step& step);

}  // namespace grader
