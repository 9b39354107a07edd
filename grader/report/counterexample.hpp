#pragma once

#include <string>

#include "grader/judge/outcome.hpp"
#include "grader/report/style.hpp"

namespace grader {

/// Its examples, and what was wrong with the answer to the last.
std::string show_counterexample(const Counterexample& found, const Style& style);

/// What the reference printed at the last example, as a person would see it.
std::string expected_text(const Counterexample& found);

}  // namespace grader
