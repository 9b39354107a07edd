#pragma once

#include <string>
#include <vector>

#include "grader/cli/command.hpp"
#include "grader/store/folder.hpp"

namespace grader::cli {

/// RESULTS, with what writes its pages.
ResultsFolder results_folder(const std::string& folder);

/// Reads RESULTS, and gives the ledger that they were made from. If its overrides were edited by
/// hand, first brings the other files in it up to date, where it may. Throws InputError.
ClassResults open_results(const ResultsFolder& folder, Ledger& ledger);

void print_warnings(const std::vector<Message>& warnings);

/// Warns if the ledger did not come from its own file.
void warn_of_recovery(const ResultsFolder& folder, const Ledger& ledger);

Option results_argument(std::string& target);

}  // namespace grader::cli
