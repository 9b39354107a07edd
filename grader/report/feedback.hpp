#pragma once

#include <string>

#include "grader/judge/outcome.hpp"
#include "grader/report/style.hpp"
#include "grader/scoring/mark.hpp"

namespace grader {

/// The steps that made the values which `step` uses, or moved their objects and iterators on. None
/// is hidden unless `step` is.
std::vector<const Step*> context_steps(const Case& where, const Step& step);

/// One failed check: the steps that led to it, the call, and what was wrong with its answer.
std::string show_failure(const Outcome& outcome, const Style& style);

/// What one student reads: a line for each part, and then its first failures.
std::string show_feedback(const SubmissionOutcomes& outcomes, const Mark& mark, bool public_only,
                          const Style& style);

/// The output that a step expects, as a person would see it printed.
std::string expected_text(const Step& step);

}  // namespace grader
