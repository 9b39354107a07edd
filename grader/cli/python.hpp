#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "grader/sandbox/sandbox.hpp"

namespace grader::cli {

/// Runs the importer in the first interpreter that has what these texts need. Throws Fault if none
/// has.
sandbox::Finished run_importer(std::vector<std::string> arguments,
                               const std::filesystem::path& chosen = {});

}  // namespace grader::cli
