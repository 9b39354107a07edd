#pragma once

#include <string>

#include "grader/cli/command.hpp"
#include "grader/results/class_results.hpp"

namespace grader::cli {

/// Reads RESULTS. If its overrides were edited by hand, first brings the other files in it up to
/// date, where it may. Throws InputError.
ClassResults open_results(const std::string& folder);

Option results_argument(std::string& target);

}  // namespace grader::cli
