#pragma once

#include <string>
#include <vector>

#include "grader/cli/command.hpp"
#include "grader/store/folder.hpp"

namespace grader::cli {

/// Returns the RESULTS folder, set up to write the HTML pages when results are published.
ResultsFolder results_folder(const std::string& folder);

/// Reads the results, and sets `ledger` to the one they come from. If the overrides were edited by
/// hand, first updates the folder's other files, unless it is read-only. Throws InputError.
ClassResults open_results(const ResultsFolder& folder, Ledger& ledger);

void print_warnings(const std::vector<Message>& warnings);

/// Warns if the ledger had to be recovered from its copy, or rebuilt from results.json.
void warn_of_recovery(const ResultsFolder& folder, const Ledger& ledger);

Option results_argument(std::string& target);

}  // namespace grader::cli
