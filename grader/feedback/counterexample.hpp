#pragma once

#include <string>

#include "grader/feedback/evidence.hpp"
#include "grader/feedback/style.hpp"
#include "grader/outcome/outcome.hpp"

namespace grader {

/// Its examples, and what was wrong with the answer to the last.
std::string show_counterexample(const Counterexample& found, const Style& style);

/// What the reference printed at the last example, as a person would see it.
std::string expected_text(const Counterexample& found);

/// A counterexample in the form that the pages show failures in.
CheckEvidence as_failure(const Counterexample& smallest);

}  // namespace grader
