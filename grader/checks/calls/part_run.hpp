#pragma once

#include "grader/run/context.hpp"

namespace grader {

/// Runs one part's checks, and the steps that they depend on, apart from every other part.
PartOutcomes run_part(const RunContext& context, const Part& part);

}  // namespace grader
