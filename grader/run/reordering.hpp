#pragma once

#include "grader/assignment/assignment.hpp"

namespace grader {

/// Whether a step expects a dict that it was given, from a part whose examples change the order of
/// theirs. If the order did not count there, doing nothing would pass.
bool asks_for_order(const Case& where, const Step& step);

}  // namespace grader
