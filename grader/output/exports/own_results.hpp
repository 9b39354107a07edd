#pragma once

#include <string>

#include "grader/store/class_results.hpp"

// A self-check as a class of one, so that `check` and `export` write their files alike.

namespace grader::exports {

ClassResults own_results(const Assignment& assignment, const SubmissionOutcomes& outcomes);

/// For when the grader failed, and so there are no outcomes.
ClassResults ungraded_results(const Assignment& assignment, const std::string& id);

}  // namespace grader::exports
