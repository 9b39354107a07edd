#pragma once

#include "grader/store/stored.hpp"

namespace grader {

/// Gives each part of `results` its repair, if the student's code is the one that was repaired. A
/// repair that is only proposed also needs the same tests. `results` must come from `ledger`.
void attach_repairs(ClassResults& results, const Ledger& ledger, const StoredRepairs& repairs);

/// Returns `found`, sorted, in which the `earlier` repairs that `results` shows as accepted take
/// the place of any new ones. A student goes on seeing the repair that their mark rests on.
StoredRepairs with_accepted(StoredRepairs found, const StoredRepairs& earlier,
                            const ClassResults& results);

}  // namespace grader
