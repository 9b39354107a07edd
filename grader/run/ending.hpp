#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "grader/outcome/outcome.hpp"
#include "grader/sandbox/sandbox.hpp"

// The failures that the end of a student's process comes to.

namespace grader {

/// For a program that could not be started. Throws Fault unless it is a student's own executable,
/// called `file`, and that is the cause.
Failure unrunnable(const std::filesystem::path& program, int error,
                   const std::optional<std::string>& file = {});

/// What to tell a student whose file made a compiler or a linker pass a limit, if it did.
std::optional<std::string> exhaustion_of(const sandbox::Finished& run);

/// The failure of a step that took too long.
Failure out_of_time(const sandbox::Usage& usage, const RunLimits& limits, bool was_waiting);

Failure out_of_memory(const RunLimits& limits);

/// A run-time error, by its message.
Failure crash(std::string key, std::map<std::string, std::string> blanks = {});

/// The failure of a whole program that gave an exit code other than 0.
Failure exited(int code);

/// For an executable that was built elsewhere and has exited: if the loader says that it lacks a
/// library here, the teacher has to decide.
std::optional<Failure> lacks_library(std::string_view standard_error, const std::string& file);

/// The failure of a program that a signal ended, as far as the signal alone tells.
Failure signalled(int signal, bool is_machine_code);

}  // namespace grader
