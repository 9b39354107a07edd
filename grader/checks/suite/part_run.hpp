#pragma once

#include "grader/run/context.hpp"

namespace grader::suites {

/// Runs each of a part's tests, decides its rule `no_leaks`, and explains its crashes.
PartOutcomes run_suite_part(const RunContext& context, const Part& part);

}  // namespace grader::suites
