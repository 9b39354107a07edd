#pragma once

#include "grader/store/overrides.hpp"
#include "grader/store/stored.hpp"

namespace grader {

/// Gives each part of `results` its repair, if the student's code is the one that was repaired. A
/// repair that is only proposed also needs the same tests. `results` must come from `ledger`.
void attach_repairs(ClassResults& results, const Ledger& ledger, const StoredRepairs& repairs);

/// Keeps each accepted repair's override at what the repair is worth after a regrade, which may
/// change the part's points or raise its automatic mark. One that the teacher has edited stays.
/// `given` are the overrides of `before`.
void follow_repairs(const StoredRepairs& repairs, const Ledger& before, const Overrides& given,
                    const Ledger& after, OverrideSheet& sheet);

/// Returns `found`, sorted, in which the `earlier` repairs that `results` shows as accepted take
/// the place of any new ones. A student goes on seeing the repair that their mark rests on.
StoredRepairs with_accepted(StoredRepairs found, const StoredRepairs& earlier,
                            const ClassResults& results);

}  // namespace grader
