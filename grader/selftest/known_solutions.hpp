#pragma once

#include <set>

#include "grader/judge/judge.hpp"

namespace grader::selftest {

/// Grades solutions whose verdicts are known, by the same routes as students' work and with the
/// tools that `judge` has found. Throws Fault, naming the cause, unless every verdict is right.
void run(const std::set<Judge::Route>& routes, Judge& judge, const Judge::Options& options);

/// The same for the routes that `judge` has met, but for those that the cache knows to have passed
/// on this machine. A failure is never remembered.
void require_passed(Judge& judge, const Judge::Options& options);

}  // namespace grader::selftest
