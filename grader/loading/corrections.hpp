#pragma once

#include <vector>

#include "grader/assignment/assignment.hpp"

namespace grader {

// What load_assignment() changes in the stored cases, once it has read them.

/// Corrects, in memory, the cases that the first release imported or generated wrongly. The files
/// are not changed. Files from later releases need no correction.
void migrate_cases(Assignment& assignment);

/// Drops the part's generated checks whose inputs fall outside its examples and limits, since the
/// problem statement may not allow those inputs either. Returns whether any were dropped.
bool drop_disallowed_inputs(const Part& part, Assignment& assignment);

/// Scales down a part's generated checks until they weigh no more than its written checks, in
/// either language. It is done at load time, so it still holds after written checks are removed.
void cap_generated_weight(const Part& part, std::vector<Case>& cases);

/// Replaces rounding residues in expected outputs with 0.0. For example, `total([0.3, -0.1, -0.2])`
/// may expect -2.7755575615628914e-17, but correct code that adds in another order leaves a
/// different residue. The answers of a part that really works with tiny numbers are not changed.
void expect_zero_for_residues(Assignment& assignment);

}  // namespace grader
