#pragma once

#include <vector>

#include "grader/run/context.hpp"

namespace grader::python {

/// Runs the checks of those parts, whose exercises were handed in as Python.
///
/// Each case file runs as doctest would run it: all of its examples in order, in one process. Only
/// checks that build their input with another part's function are run apart, with the reference's
/// answers standing in for it. A part's outcomes do not depend on which others are asked for.
void run_doctests(const RunContext& context, const std::vector<const Part*>& parts,
                  SubmissionOutcomes& outcomes);

}  // namespace grader::python
