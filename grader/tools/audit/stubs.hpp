#pragma once

#include <vector>

#include "grader/assignment/assignment.hpp"
#include "grader/lang/stub.hpp"

namespace grader::audit {

/// The stubs of a function that may pass the most checks. Each gives an answer that the checks
/// often expect, or returns an argument of the result's type. The empty body is not included.
std::vector<Stub> stubs_for(const Declaration& declared, const std::vector<const Step*>& checks);

/// The stubs of a whole program: each prints an answer that trials often expect, or echoes input.
std::vector<Stub> stubs_for_program(const std::vector<const Step*>& trials);

}  // namespace grader::audit
