#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "grader/run/runnable.hpp"
#include "grader/run/tools.hpp"

namespace grader::crashes {

/// Runs a failed check again, built to say where it crashes. Nothing if that cannot be built or
/// passes a limit, so that another try would be a waste of time.
using Rerun = std::function<std::optional<std::vector<CrashLog>>(const Outcome&)>;

/// A build with sanitizers takes over ten times as long as one with only line tables.
struct Reruns {
  Rerun quick;  ///< With line tables. It may be absent.
  Rerun thorough;
};

/// Finds out why a part's C or C++ crashed, by running a few of its failed checks once more. Only
/// the words of a failure come of this, never a verdict, and whatever goes wrong leaves the words
/// as they were.
void explain_crashes(PartOutcomes& outcomes, const std::vector<SourceFile>& files, Tools& tools,
                     const Reruns& reruns);

bool may_come_of_null(const PartOutcomes& outcomes);

/// Throws Fault if some check ended as the loader ends a program, and the machine is the cause. A
/// student's code can exit with the loader's code and words, so an empty program is tried.
void require_working_loader(const PartOutcomes& outcomes, Tools& tools);

}  // namespace grader::crashes
