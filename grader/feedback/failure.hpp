#pragma once

#include <string>

#include "grader/feedback/evidence.hpp"
#include "grader/feedback/style.hpp"

namespace grader {

/// Draws the FailureView of a failed check as plain text.
std::string show_failure(const CheckEvidence& check, const Style& style);

}  // namespace grader
