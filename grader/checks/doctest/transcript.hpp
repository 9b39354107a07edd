#pragma once

#include <string_view>
#include <vector>

#include "grader/checks/doctest/reply.hpp"
#include "grader/steps/transcript.hpp"

namespace grader::python {

/// Tells, in all that a step printed, what the example wrote from what the student's code did. If
/// the example's pieces are not there to be found, all is taken for the example's. `is_yes_no` lets
/// 1 and 0 stand for a result of True and False, as they do in C++.
steps::Transcript transcript_of(std::string_view printed,
                                const std::vector<reply::WrittenText>& pieces, bool is_yes_no);

}  // namespace grader::python
