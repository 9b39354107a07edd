#pragma once

#include <optional>

#include "grader/run/runnable.hpp"
#include "grader/run/tools.hpp"

namespace grader::crashes {

/// The leak or the memory error that a sanitized program reported, worded with the student's line.
/// Returns nothing if there is no report, or if it is of another crash, such as a null pointer's.
std::optional<Message> memory_error_in(const CrashLog& log, Tools& tools);

/// The finding that a memory_error_in() the run of `call` breaks the rule `no_leaks`.
Finding leak_finding(const Rule& rule, Message error, const std::string& call,
                     std::size_t checks_before);

/// The finding for `no_leaks` if the code cannot be built with sanitizers.
Finding undecided_leak_finding(const Rule& rule);

/// The part's rule `no_leaks` if a sanitized run is needed to decide it, or else null. None is
/// needed if no check passed, or if `until_failure` has already ended the part.
const Rule* leak_rule_to_decide(const PartOutcomes& outcomes, const Tools& tools);

/// Whether the sanitizers could not start, as on a machine that limits address space.
bool failed_to_start(const CrashLog& log);

/// Whether the code calls `delete` or `free` itself.
bool frees_memory(const SourceFile& file);

}  // namespace grader::crashes
