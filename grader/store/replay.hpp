#pragma once

#include <vector>

#include "grader/judge/judge.hpp"
#include "grader/store/run_store.hpp"

namespace grader {

struct Replay {
  std::vector<Message> circumstances;  ///< Whether the files, tests and tools have changed.
  std::vector<Message> differences;    ///< Empty if the replay agrees with the record.
};

/// Runs the stored copy of a student's files against the current assignment, and compares each
/// check with the record. Stores nothing. The entry must have a run.
Replay replay(const Ledger& ledger, const LedgerEntry& entry, const RunStore& runs,
              const Assignment& assignment, Judge& judge);

}  // namespace grader
