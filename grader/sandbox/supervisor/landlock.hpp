#pragma once

#include "grader/sandbox/protocol.hpp"
#include "grader/util/descriptor.hpp"

namespace grader::sandbox {

/// Creates a Landlock ruleset that allows only the plan's files. Throws Fault.
Descriptor make_ruleset(const Plan& plan);

/// Permanently confines the calling process and its descendants with that ruleset. Throws Fault.
void apply_landlock(const Plan& plan);

}  // namespace grader::sandbox
