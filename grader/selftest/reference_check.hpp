#pragma once

#include "grader/judge/judge.hpp"

namespace grader::selftest {

/// Throws Fault if the assignment's reference is available and loses a mark on this machine. The
/// reference is graded in the languages that `judge` has met, or else in those whose tools are
/// installed.
void require_full_reference(const Assignment& assignment, Judge& judge);

}  // namespace grader::selftest
