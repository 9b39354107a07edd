#pragma once

#include "grader/checks/doctest/reply.hpp"
#include "grader/run/evidence.hpp"

namespace grader::python {

/// Adds what the harness has seen. An event that it does not know is passed over.
void note_event(Evidence& evidence, const reply::Observation& event);

}  // namespace grader::python
