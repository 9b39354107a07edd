#pragma once

#include "grader/run/context.hpp"

namespace grader {

/// Decides the rule `no_leaks`, if the part has it, by running the checks that passed again with
/// sanitizers. It only adds a finding. The part must have been built from source.
void judge_no_leaks(const RunContext& context, PartOutcomes& outcomes);

}  // namespace grader
