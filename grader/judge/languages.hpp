#pragma once

#include <vector>

#include "grader/outcome/outcome.hpp"

namespace grader {

/// One student's outcomes, from those of each language that they handed an exercise in. A part that
/// fares the same in all of them needs no guess as to which was meant. Any other is left pending.
SubmissionOutcomes reconcile(std::vector<SubmissionOutcomes> versions);

}  // namespace grader
