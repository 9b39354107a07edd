#pragma once

#include "grader/judge/program.hpp"
#include "grader/judge/python/reply.hpp"

namespace grader::python {

/// Stops an attempt with what a trouble comes to, in an example that expected no such thing.
void stop_for(const reply::Trouble& trouble, const Programs& programs, const RunLimits& limits,
              Attempt& attempt);

/// The note on a definition that was set aside.
Message set_aside_note(const reply::Trouble& trouble, const Programs& programs);

}  // namespace grader::python
