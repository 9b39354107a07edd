#pragma once

#include <string>

#include "grader/feedback/failure.hpp"
#include "grader/feedback/style.hpp"
#include "grader/outcome/mark.hpp"
#include "grader/outcome/outcome.hpp"

namespace grader {

/// The sentence `key`, or `key`.one if there is just one check.
std::string checks_passed(const std::string& key, std::size_t passed, std::size_t checks);

/// What one student reads: a line for each part, and then its first failures.
std::string show_feedback(const SubmissionOutcomes& outcomes, const SubmissionMark& mark,
                          bool public_only, const Style& style);

}  // namespace grader
