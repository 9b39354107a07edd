#pragma once

#include <functional>
#include <vector>

#include "grader/run/context.hpp"
#include "grader/run/retry.hpp"

// For the kinds of check in which each check runs by itself, in a new process.

namespace grader {

using RunCheck = std::function<Attempt(const Step&, Allowance)>;

/// Runs a part's checks, at a bounded cost even for a program that always hangs. If there is a
/// `failure`, every check gets it.
///
/// Checks run from the smallest input up. Once a few have hit a limit, a check is skipped if its
/// group has already failed. If no check has passed by then, the rest get only a short run; if one
/// of those passes, all are run in full. So a merely slow program keeps every check it can pass.
PartOutcomes run_one_by_one(const RunContext& context, const Part& part,
                            const std::optional<Failure>& failure, const RunCheck& run);

}  // namespace grader
