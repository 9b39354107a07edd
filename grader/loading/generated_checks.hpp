#pragma once

#include "grader/assignment/assignment.hpp"

namespace grader {

/// Drops the part's generated checks whose inputs fall outside its examples and limits, since the
/// problem statement may not allow those inputs either. Returns whether any were dropped.
bool drop_disallowed_inputs(const Part& part, Assignment& assignment);

/// Scales down a part's generated checks until they weigh no more than its written checks, in
/// either language. It is done at load time, so it still holds after written checks are removed.
void cap_generated_weight(const Part& part, std::vector<Case>& cases);

}  // namespace grader
