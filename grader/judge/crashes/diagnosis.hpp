#pragma once

#include <vector>

#include "grader/judge/outcome.hpp"

namespace grader {

struct RunContext;
class Tools;

namespace crashes {

/// Finds out why a submission's C or C++ crashed, by building it again with sanitizers and running
/// a few of each part's failed checks once more. Does nothing if none crashed. Only the words of a
/// failure come of this, never a verdict, and whatever goes wrong leaves the words as they were.
void explain_crashes(std::vector<PartOutcomes>& parts, const RunContext& context, Tools& tools);

}  // namespace crashes
}  // namespace grader
