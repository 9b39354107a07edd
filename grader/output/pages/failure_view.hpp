#pragma once

#include "grader/feedback/evidence.hpp"
#include "grader/output/pages/view.hpp"

namespace grader::pages {

/// A failed check's FailureView, for failure.mustache.
View failure_view(const CheckEvidence& check);

}  // namespace grader::pages
