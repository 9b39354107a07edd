#pragma once

#include <vector>

#include "grader/outcome/outcome.hpp"

namespace grader {

/// Merges the outcomes of a student who handed in an exercise in several languages. A part with the
/// same results in every language keeps them. Any other part is left pending for the teacher.
SubmissionOutcomes reconcile(std::vector<SubmissionOutcomes> versions);

}  // namespace grader
