#pragma once

#include <vector>

#include "grader/judge/part_run.hpp"
#include "grader/judge/python/harness.hpp"

namespace grader::python {

struct DoctestOutcomes {
  std::vector<PartOutcomes> parts;
  std::vector<Outcome> failed_examples;
  std::vector<std::pair<std::string, Message>> set_aside;  ///< The file, and the note.
};

/// Runs the checks of those parts, whose exercises were handed in as Python.
///
/// Each case file runs as doctest would run it: all of its examples in order, in one process. Only
/// checks that build their input with another part's function are run apart, with the reference's
/// answers standing in for it. A part's outcomes do not depend on which others are asked for.
DoctestOutcomes run_doctests(const RunContext& context, const Harness& harness,
                             const std::vector<const Part*>& parts);

}  // namespace grader::python
