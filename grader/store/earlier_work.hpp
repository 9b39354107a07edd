#pragma once

#include "grader/store/run_store.hpp"

namespace grader {

/// Restores an exercise's work from `before`, with a note, if the input has nothing newer: the
/// input lacks the exercise, or still has a file that another input has since replaced. If the
/// teacher chose a file, or chose none, that choice wins.
void keep_earlier_work(SubmittedFiles& submitted_files, const LedgerEntry& before,
                       const RunStore& runs);

}  // namespace grader
