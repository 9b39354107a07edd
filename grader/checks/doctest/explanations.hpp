#pragma once

#include "grader/checks/doctest/reply.hpp"
#include "grader/run/artifact.hpp"
#include "grader/run/environment.hpp"

namespace grader::python {

/// Stops an attempt with the verdict and message for a trouble that the example did not expect.
void stop_for(const reply::Trouble& trouble, const Artifacts& artifacts, const RunLimits& limits,
              Attempt& attempt);

/// The student's note about a definition that was set aside or a statement that was skipped.
Message set_aside_note(const reply::Trouble& trouble, const Artifacts& artifacts);

}  // namespace grader::python
