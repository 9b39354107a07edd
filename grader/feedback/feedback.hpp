#pragma once

#include <string>

#include "grader/feedback/failure.hpp"
#include "grader/feedback/style.hpp"
#include "grader/outcome/mark.hpp"
#include "grader/outcome/outcome.hpp"

namespace grader {

/// Says how many checks passed, with the message `key`, or `key`.one if there is only one check.
std::string checks_passed(const std::string& key, std::size_t passed, std::size_t checks);

/// Formats the terminal view of `check`: a line for each part, followed by its first failures.
std::string show_feedback(const SubmissionOutcomes& outcomes, const SubmissionMark& mark,
                          bool public_only, const Style& style);

}  // namespace grader
