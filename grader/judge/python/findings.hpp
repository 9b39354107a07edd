#pragma once

#include "grader/judge/evidence.hpp"
#include "grader/judge/python/reply.hpp"

namespace grader::python {

/// What a trouble comes to, in an example that expected no such thing.
Failure failure_of(const reply::Trouble& trouble, const RunLimits& limits);

/// Adds what the harness has seen. An event that it does not know is passed over.
void note_event(Evidence& evidence, const reply::Event& event);

}  // namespace grader::python
