#pragma once

#include "grader/sandbox/protocol.hpp"

namespace grader::sandbox {

/// Confines the calling process and its descendants, for good, to the plan's files. Throws Fault.
void apply_landlock(const Plan& plan);

}  // namespace grader::sandbox
