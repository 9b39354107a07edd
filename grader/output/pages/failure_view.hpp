#pragma once

#include "grader/feedback/evidence.hpp"
#include "grader/output/pages/view.hpp"

namespace grader::pages {

/// For failure.mustache: the steps that led to a failed check, and what was wrong with its answer.
View failure_view(const CheckEvidence& check);

/// A step's call, without the teacher's tags.
std::string call_of(const StepQuote& step);

/// Where a check is written.
std::string place_of(const std::string& file, const StepQuote& step);

}  // namespace grader::pages
