#pragma once

#include "grader/judge/part_run.hpp"
#include "grader/judge/tools.hpp"

namespace grader {

/// Runs a part of C or C++ again, with other values in the memory that its code leaves unset. A
/// check whose answer then changes fails, also if it was right by luck, and says why. `whole` is
/// the exercise's whole program, if it is one.
void fail_uninitialised(PartOutcomes& outcomes, const RunContext& context, Tools& tools,
                        const programs::Runnable* whole);

}  // namespace grader
