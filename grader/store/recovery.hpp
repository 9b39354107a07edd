#pragma once

#include <optional>

#include "grader/store/run_store.hpp"

// Recovers a lost ledger, or a missing override log, from the published files.

namespace grader {

/// Rebuilds a ledger of the students in the folder's results.json, each with their run and work if
/// `runs` has them. Returns nothing if the grader did not write that file.
std::optional<Ledger> rebuild_ledger(const fs::path& folder, const RunStore& runs);

/// Fills a ledger's empty override log with the overrides in the folder's results.json.
void recover_override_log(Ledger& ledger, const fs::path& folder);

}  // namespace grader
