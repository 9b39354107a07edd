#pragma once

#include <string>

#include "grader/store/class_results.hpp"

// Turns a self-check into a class of one student, so that `check` and `export` share the formats.

namespace grader::exports {

ClassResults own_results(const Assignment& assignment, const SubmissionOutcomes& outcomes);

/// The results for a student whom the grader failed to grade, so that there are no outcomes.
ClassResults ungraded_results(const Assignment& assignment, const std::string& id);

}  // namespace grader::exports
