#pragma once

#include "grader/checks/doctest/reply.hpp"
#include "grader/run/artifact.hpp"
#include "grader/run/environment.hpp"
#include "grader/run/evidence.hpp"
#include "grader/steps/transcript.hpp"

// What the harness's replies mean for an attempt, for the evidence and for a step's output.

namespace grader::python {

/// Stops an attempt with the verdict and message for a trouble that the example did not expect.
void stop_for(const reply::Trouble& trouble, const Artifacts& artifacts, const RunLimits& limits,
              Attempt& attempt);

/// The student's note about a definition that was set aside or a statement that was skipped.
Message set_aside_note(const reply::Trouble& trouble, const Artifacts& artifacts);

/// Adds an event that the harness observed to the evidence. Unknown events are ignored.
void note_event(Evidence& evidence, const reply::Observation& event);

/// Splits a step's output into what the example wrote and what the student's code printed. If the
/// example's `pieces` are not found in the output, all of it counts as the example's. `is_yes_no`
/// accepts 1 and 0 for a result of True and False, as in C++.
steps::Transcript transcript_of(std::string_view printed,
                                const std::vector<reply::WrittenText>& pieces, bool is_yes_no);

}  // namespace grader::python
