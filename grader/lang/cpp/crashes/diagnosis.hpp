#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "grader/run/runnable.hpp"
#include "grader/run/tools.hpp"

namespace grader::crashes {

/// Runs a failed check again, on a build that reports where it crashes. Returns nothing if that
/// build fails or the run exceeds a limit, in which case further reruns would be a waste of time.
using Rerun = std::function<std::optional<std::vector<CrashLog>>(const Outcome&)>;

/// A build with sanitizers takes over ten times as long as one with only line tables.
struct Reruns {
  Rerun quick;  ///< With line tables only. May be empty.
  Rerun thorough;
};

/// Finds out why a part's C or C++ crashed, by running a few of its failed checks again. This
/// changes a failure's wording, never a verdict. If a rerun goes wrong, the wording is kept.
void explain_crashes(PartOutcomes& outcomes, const std::vector<SourceFile>& files, Tools& tools,
                     const Reruns& reruns);

bool may_come_of_null(const PartOutcomes& outcomes);

/// Throws Fault if a check ended with the loader's exit code and the machine is the cause. A
/// student's code can imitate the loader, so this tries an empty program to find out.
void require_working_loader(const PartOutcomes& outcomes, Tools& tools);

}  // namespace grader::crashes
