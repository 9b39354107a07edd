#pragma once

#include <functional>
#include <optional>

#include "grader/outcome/outcome.hpp"

namespace grader {

/// Whether the reference returns what a check shows, or nothing if it does not pass that check.
using ReferenceReturns = std::function<std::optional<bool>(const Part&, const Step&)>;

/// Fails the checks that were passed by printing what should have been returned, and notes the
/// parts whose debugging lines were ignored. It asks about the reference only where the answer
/// matters.
void judge_printing(SubmissionOutcomes& outcomes, const Assignment& assignment,
                    const ReferenceReturns& reference_returns);

}  // namespace grader
