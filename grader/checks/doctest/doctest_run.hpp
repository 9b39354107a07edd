#pragma once

#include <vector>

#include "grader/run/context.hpp"

namespace grader::python {

/// Runs the checks of `parts`, whose exercises were handed in as Python.
///
/// Each case file runs as doctest would run it: all of its examples in order, in one process. Only
/// checks that build their input with another part's function run separately, with the reference's
/// answers in place of that function. A part's outcomes do not depend on the rest of `parts`.
void run_doctests(const RunContext& context, const std::vector<const Part*>& parts,
                  SubmissionOutcomes& outcomes);

}  // namespace grader::python
