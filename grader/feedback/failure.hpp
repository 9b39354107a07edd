#pragma once

#include <string>

#include "grader/feedback/failure_view.hpp"
#include "grader/feedback/style.hpp"

namespace grader {

/// Draws the FailureView of a failed check as plain text.
std::string show_failure(const CheckEvidence& check, const Style& style);

/// Formats two texts, one under the other. For single lines, it points at the first difference and
/// cuts long lines around that point. For several lines, it marks the lines that differ.
std::string show_difference(const FailureView::Text& wanted, const FailureView::Text& got,
                            const Style& style);

}  // namespace grader
