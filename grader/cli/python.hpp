#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "grader/sandbox/sandbox.hpp"

namespace grader::cli {

/// The interpreters to try, in order. The first on PATH may be a shim, or lack a library that the
/// system's own has.
std::vector<std::filesystem::path> find_pythons();

/// Runs the importer in the first interpreter that has what these texts need. Throws Fault if none
/// has.
sandbox::Finished run_importer(std::vector<std::string> arguments);

}  // namespace grader::cli
