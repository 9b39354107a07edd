#pragma once

#include "grader/assignment/assignment.hpp"

namespace grader {

/// Leaves out the part's generated checks whose inputs its examples and limits do not allow, since
/// the statement may not allow them either. Whether there were any.
bool drop_disallowed_inputs(const Part& part, Assignment& assignment);

/// Scales a part's generated checks down until they weigh no more than its written ones, in either
/// language. Loading does it, so that it still holds after written checks are taken away.
void cap_generated_weight(const Part& part, std::vector<Case>& cases);

}  // namespace grader
