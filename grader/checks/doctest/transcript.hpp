#pragma once

#include <string_view>
#include <vector>

#include "grader/checks/doctest/reply.hpp"
#include "grader/steps/transcript.hpp"

namespace grader::python {

/// Splits a step's output into what the example wrote and what the student's code printed. If the
/// example's `pieces` are not found in the output, all of it counts as the example's. `is_yes_no`
/// accepts 1 and 0 for a result of True and False, as in C++.
steps::Transcript transcript_of(std::string_view printed,
                                const std::vector<reply::WrittenText>& pieces, bool is_yes_no);

}  // namespace grader::python
