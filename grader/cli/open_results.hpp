#pragma once

#include <string>

#include "grader/cli/command.hpp"
#include "grader/results/folder.hpp"

namespace grader::cli {

/// RESULTS, with what writes its pages.
ResultsFolder results_folder(const std::string& folder);

/// Reads RESULTS. If its overrides were edited by hand, first brings the other files in it up to
/// date, where it may. Throws InputError.
ClassResults open_results(const std::string& folder);

/// The same, and gives the ledger that the results were made from.
ClassResults open_results(const ResultsFolder& folder, Ledger& ledger);

Option results_argument(std::string& target);

}  // namespace grader::cli
