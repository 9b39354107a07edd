#pragma once

#include <vector>

#include "grader/assignment/assignment.hpp"
#include "grader/lang/stub.hpp"

namespace grader::audit {

/// What might pass the most of these checks: the answers of its type that they expect most often,
/// and the arguments of that type. Doing nothing is not among them.
std::vector<Stub> stubs_for(const Declaration& declared, const std::vector<const Step*>& checks);

/// The same, for a whole program's trials.
std::vector<Stub> stubs_for_program(const std::vector<const Step*>& trials);

}  // namespace grader::audit
