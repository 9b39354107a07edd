#pragma once

#include <functional>
#include <vector>

#include "grader/outcome/outcome.hpp"

namespace grader::programs {

/// How long a trial is given: its limit, or just enough to show that the program does not hang.
enum class Allowance { full, short_run };

using RunTrial = std::function<Attempt(const Step&, Allowance)>;

/// Decides a part's trials, in the order given, at a bounded cost for a program that hangs on all.
///
/// They run from the smallest input up. Once a few have hit a limit, a trial is left out if its
/// group is lost already. If none has passed by then, the others get only a short run; should one
/// of those pass, all are run in full. So a program that is merely slow loses nothing that it can
/// do.
std::vector<Attempt> decide_trials(const std::vector<const Step*>& trials, const RunTrial& run);

}  // namespace grader::programs
