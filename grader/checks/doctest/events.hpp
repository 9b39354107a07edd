#pragma once

#include "grader/checks/doctest/reply.hpp"
#include "grader/run/evidence.hpp"

namespace grader::python {

/// Adds an event that the harness observed to the evidence. Unknown events are ignored.
void note_event(Evidence& evidence, const reply::Observation& event);

}  // namespace grader::python
