#pragma once

#include <sys/types.h>

#include "grader/sandbox/protocol.hpp"
#include "grader/util/descriptor.hpp"

namespace grader::sandbox {

struct Launched {
  pid_t pid = 0;        ///< Also the id of the program's process group.
  Descriptor gate{-1};  ///< See apply_filter().
  int refusal = 0;      ///< The errno if execve failed, in which case the child has exited.
};

/// Starts the plan's program as a child, confined as the plan says. The caller must have only one
/// thread. Throws Fault.
Launched launch(const Plan& plan);

}  // namespace grader::sandbox
