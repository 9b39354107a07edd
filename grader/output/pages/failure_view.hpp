#pragma once

#include "grader/feedback/evidence.hpp"
#include "grader/output/pages/view.hpp"

namespace grader::pages {

/// A failed check's FailureView, for failure.mustache.
View failure_view(const CheckEvidence& check);

/// For failures.mustache: the first few steps that failed, each once, with a count of the later
/// checks that needed its result.
View failures_view(const std::vector<CheckEvidence>& failures);

}  // namespace grader::pages
