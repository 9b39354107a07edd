#pragma once

#include <functional>
#include <optional>

#include "grader/outcome/outcome.hpp"

namespace grader {

/// Whether the reference returns a check's answer, rather than printing it. Nothing if the
/// reference does not pass that check.
using ReferenceReturns = std::function<std::optional<bool>(const Part&, const Step&)>;

/// Fails the checks that passed by printing what should have been returned, and notes the parts
/// whose debugging lines were ignored. Calls `reference_returns` only when its answer matters,
/// since that runs the reference.
void judge_printing(SubmissionOutcomes& outcomes, const Assignment& assignment,
                    const ReferenceReturns& reference_returns);

}  // namespace grader
