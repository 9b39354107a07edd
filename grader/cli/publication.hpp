#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grader/cli/threshold.hpp"
#include "grader/store/changes.hpp"
#include "grader/store/folder.hpp"

// The steps that `grade` and `merge` share, since both replace a folder's ledger with a new one.

namespace grader::cli {

/// Throws InputError if the folder's results, `before`, are for another assignment: one that has a
/// different name, or no exercise in common with `parts`.
void refuse_another_assignment(const ResultsFolder& folder, const std::optional<Ledger>& before,
                               const std::string& name, const std::vector<LedgerPart>& parts);

/// Compares `ledger` with the folder's earlier one, `before`, if any, and carries students' history
/// over. Unless `force` is set, throws Fault if a student who had been graded no longer is.
std::optional<Changes> follow_on(const ResultsFolder& folder, std::optional<Ledger> before,
                                 Ledger& ledger, OverrideSheet& sheet, bool force);

/// Prints the marks, `work_done`, the changes in marks, whom to review, and where the results are.
void print_publication(const ResultsFolder& folder, const ResultsFolder::Published& published,
                       const std::optional<Changes>& changes, const std::string& work_done,
                       bool is_preview);

/// Returns Exit::fault if any student could not be graded, and otherwise the threshold's exit code.
Exit exit_for(const ClassResults& results, const Threshold& threshold);

}  // namespace grader::cli
