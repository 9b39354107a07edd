#pragma once

#include "grader/sandbox/protocol.hpp"
#include "grader/sandbox/supervisor/job.hpp"
#include "grader/util/descriptor.hpp"

namespace grader::sandbox {

/// Puts a socket where a template will look for its orders, and returns the other end.
Descriptor connect_template();

/// For each of the grader's requests in turn, has the ready template fork a job, and supervises the
/// job. Returns when the grader says stop or dies, or when the template dies. Throws Fault.
void serve_forks(const Plan& plan, Job& original, const Descriptor& orders);

}  // namespace grader::sandbox
