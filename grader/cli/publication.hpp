#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grader/cli/threshold.hpp"
#include "grader/store/changes.hpp"
#include "grader/store/folder.hpp"

// What `grade` and `merge` share: both put a new ledger in the place of an earlier one.

namespace grader::cli {

/// Throws InputError if the folder holds the results of another assignment than the one with that
/// name and those parts.
void refuse_another_assignment(const ResultsFolder& folder, const std::optional<Ledger>& before,
                               const std::string& name, const std::vector<LedgerPart>& parts);

/// Compares `ledger` with the folder's, if it has one, and hands on what that remembers. Unless
/// forced, throws Fault if a student who had been graded no longer is.
std::optional<Changes> follow_on(const ResultsFolder& folder, Ledger& ledger,
                                 const OverrideSheet& sheet, bool force);

/// The marks, then `work_done`, who moved, whom to review and where it all is.
void print_publication(const ResultsFolder& folder, const ResultsFolder::Published& published,
                       const std::optional<Changes>& changes, const std::string& work_done,
                       bool is_preview);

/// A fault that left a student without a mark comes before the threshold.
Exit exit_for(const ClassResults& results, const Threshold& threshold);

}  // namespace grader::cli
