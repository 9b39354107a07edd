#pragma once

#include <vector>

#include "grader/run/runnable.hpp"
#include "grader/run/tools.hpp"

// Leaks in whole programs. Each one that is built with AddressSanitizer looks for them as it ends.

namespace grader::crashes {

/// Decides the rule `no_leaks`, if the part has it, by running the trials that passed again with
/// sanitizers. It only adds a finding.
void judge_no_leaks(PartOutcomes& outcomes, const std::vector<SourceFile>& files,
                    const ProgramReruns& reruns, Tools& tools);

/// Rewords the trials that failed for a leak, which happens if the assignment's flags ask for
/// AddressSanitizer. The first few get the student's line.
void explain_leaks(PartOutcomes& outcomes, const std::vector<SourceFile>& files,
                   const ProgramReruns& reruns, Tools& tools);

}  // namespace grader::crashes
