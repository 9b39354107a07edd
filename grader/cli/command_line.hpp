#pragma once

namespace grader::cli {

/// Runs the command that the arguments name, prints any error, and returns the exit code.
int run_command_line(int argc, char** argv);

}  // namespace grader::cli
