#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "grader/outcome/outcome.hpp"
#include "grader/sandbox/sandbox.hpp"

// These functions turn the way a student's process ended into a Failure.

namespace grader {

/// The failure of a program that could not be started. Throws Fault unless the problem lies in an
/// executable that a student handed in, whose name is `file`.
Failure unrunnable(const std::filesystem::path& program, int error,
                   const std::optional<std::string>& file = {});

/// If a student's file made the compiler or linker exceed a limit, returns a message saying so.
std::optional<std::string> exhaustion_of(const sandbox::Finished& run);

/// The failure of a step that took too long.
Failure out_of_time(const sandbox::Usage& usage, const RunLimits& limits, bool was_waiting);

Failure out_of_memory(const RunLimits& limits);

/// A run-time error with the given message key and blanks.
Failure crash(std::string key, std::map<std::string, std::string> blanks = {});

/// The failure of a whole program that gave an exit code other than 0.
Failure exited(int code);

/// Returns a pending failure, for the teacher to decide, if an executable that was built elsewhere
/// exited because the loader cannot find one of its libraries on this machine.
std::optional<Failure> lacks_library(std::string_view standard_error, const std::string& file);

/// The failure of a program that was ended by a signal, judging by the signal alone.
Failure signalled(int signal, bool is_machine_code);

}  // namespace grader
