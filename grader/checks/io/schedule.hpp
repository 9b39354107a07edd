#pragma once

#include <functional>
#include <vector>

#include "grader/outcome/outcome.hpp"

namespace grader::programs {

/// How long a trial is given: its limit, or just enough to show that the program does not hang.
enum class Allowance { full, short_run };

using RunTrial = std::function<Attempt(const Step&, Allowance)>;

/// Runs a part's trials and returns the attempts in the order given, at a bounded cost even for a
/// program that always hangs.
///
/// Trials run from the smallest input up. Once a few have hit a limit, a trial is skipped if its
/// group has already failed. If no trial has passed by then, the rest get only a short run; if one
/// of those passes, all are run in full. So a merely slow program keeps every trial it can pass.
std::vector<Attempt> decide_trials(const std::vector<const Step*>& trials, const RunTrial& run);

}  // namespace grader::programs
