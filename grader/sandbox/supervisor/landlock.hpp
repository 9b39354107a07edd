#pragma once

#include "grader/sandbox/protocol.hpp"
#include "grader/util/descriptor.hpp"

namespace grader::sandbox {

/// The rules that allow only the plan's files. Throws Fault.
Descriptor make_ruleset(const Plan& plan);

/// Confines the calling process and its descendants, for good, by those rules. Throws Fault.
void apply_landlock(const Plan& plan);

}  // namespace grader::sandbox
