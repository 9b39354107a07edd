#pragma once

#include <string>
#include <vector>

#include "grader/feedback/evidence.hpp"
#include "grader/feedback/style.hpp"
#include "grader/outcome/outcome.hpp"

namespace grader {

/// The steps that made the values which `step` uses, or moved their objects and iterators on. None
/// is hidden unless `step` is.
std::vector<const Step*> context_steps(const Case& where, const Step& step);

/// The output that a step expects, as a person would see it printed.
std::string expected_text(const Step& step);

std::string show_hints(const std::vector<Message>& hints, bool read_input);

/// One failed check: the steps that led to it, the call, and what was wrong with its answer.
std::string show_failure(const Outcome& outcome, const Style& style);

/// The same, from the fields of kept evidence, which may have been censored since it was worded.
std::string show_failure(const CheckEvidence& check, const Style& style);

}  // namespace grader
