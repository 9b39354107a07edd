#pragma once

#include <vector>

#include "grader/judge/judge.hpp"
#include "grader/store/run_store.hpp"

namespace grader {

struct Replay {
  std::vector<Message> circumstances;  ///< What is as it was, and what has changed.
  std::vector<Message> differences;    ///< None if the replay agrees with the record.
};

/// Runs the copy that was kept of a student's files against the assignment as it is now, and
/// compares each check with the record. It keeps nothing. The entry must have a run.
Replay replay(const Ledger& ledger, const LedgerEntry& entry, const RunStore& runs,
              const Assignment& assignment, Judge& judge);

}  // namespace grader
