#pragma once

#include <optional>

#include "grader/store/run_store.hpp"

// What the files that people read can tell of a ledger that is lost, or that has no log yet.

namespace grader {

/// Everyone in the folder's results.json, each with their run and their work if `runs` has them.
/// Nothing if that is not a file of ours.
std::optional<Ledger> rebuild_ledger(const fs::path& folder, const RunStore& runs);

/// Starts the log of a ledger that has none with the overrides in the folder's results.json.
void recover_override_log(Ledger& ledger, const fs::path& folder);

}  // namespace grader
