#pragma once

#include "grader/outcome/outcome.hpp"

namespace grader::selfcheck {

/// What `check` may show of a run of the public checks. Such a run still includes the hidden steps
/// that public checks need, and the parts that are named after hidden tests.
SubmissionOutcomes public_outcomes(SubmissionOutcomes outcomes, const Assignment& assignment);

}  // namespace grader::selfcheck
