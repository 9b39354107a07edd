#pragma once

#include "grader/checks/doctest/reply.hpp"
#include "grader/run/artifact.hpp"
#include "grader/run/environment.hpp"

namespace grader::python {

/// Stops an attempt with what a trouble comes to, in an example that expected no such thing.
void stop_for(const reply::Trouble& trouble, const Artifacts& artifacts, const RunLimits& limits,
              Attempt& attempt);

/// The note on a definition that was set aside.
Message set_aside_note(const reply::Trouble& trouble, const Artifacts& artifacts);

}  // namespace grader::python
