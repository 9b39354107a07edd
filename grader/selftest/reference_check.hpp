#pragma once

#include "grader/judge/judge.hpp"

namespace grader::selftest {

/// Throws Fault if the assignment's reference is at hand and loses a mark on this machine. It is
/// graded in the languages that `judge` has met, or else in those that the machine has the tools
/// for.
void require_full_reference(const Assignment& assignment, Judge& judge);

}  // namespace grader::selftest
