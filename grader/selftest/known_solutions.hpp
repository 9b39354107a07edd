#pragma once

#include <set>

#include "grader/judge/judge.hpp"

namespace grader::selftest {

/// Grades solutions whose verdicts are known, by the same routes as students' work and with the
/// tools that `judge` has found. Throws Fault, naming the cause, unless every verdict is right.
void run(const std::set<Judge::Route>& routes, Judge& judge);

/// Calls run() on the routes that `judge` has met, skipping those that the cache records as passed
/// on this machine. A failure is never cached.
void require_passed(Judge& judge);

}  // namespace grader::selftest
