#pragma once

#include <array>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "grader/cli/command.hpp"

// The one source for --help, shell completion and the man page, so that they cannot disagree.

namespace grader::cli {

inline constexpr std::string_view program_summary =
    "Grades students' C++ and Python against a teacher's doctests";

/// What each exit code means, in the order of Exit.
inline constexpr std::array exit_meanings = {
    "done", "a check failed, or a mark is under --fail-under", "bad usage or input",
    "a fault of ours or the machine's"};

inline constexpr std::string_view program_version = GRADER_VERSION;

/// Returns every command, in the order in which --help lists them.
std::vector<std::unique_ptr<Subcommand>> all_commands();

/// Returns a command's description plus --lang, which every command takes and which sets `lang`.
Subcommand::Description describe_fully(Subcommand& command, std::string& lang);

}  // namespace grader::cli
