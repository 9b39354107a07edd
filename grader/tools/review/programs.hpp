#pragma once

#include <sys/types.h>

#include <filesystem>
#include <string>
#include <vector>

namespace grader::review {

/// Starts a trusted program with no input, and with none of the server's sockets, locks or blocked
/// signals. Its errors go to the file `errors`, and its output nowhere. Throws Fault.
pid_t start_program(std::vector<std::string> arguments, const std::filesystem::path& errors);

}  // namespace grader::review
