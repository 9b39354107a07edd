#pragma once

#include "grader/store/run_store.hpp"

namespace grader {

/// Gives an exercise back the work that `before` had for it, with a note, where the input has
/// nothing newer: it lacks the exercise, or still has the file that another input has replaced. The
/// teacher's choice of a file, or of none, wins.
void keep_earlier_work(SubmittedFiles& submitted_files, const LedgerEntry& before,
                       const RunStore& runs);

}  // namespace grader
