#pragma once

#include "grader/assignment/assignment.hpp"

namespace grader {

/// Replaces rounding residues in expected outputs with 0.0. For example, `total([0.3, -0.1, -0.2])`
/// may expect -2.7755575615628914e-17, but correct code that adds in another order leaves a
/// different residue. The answers of a part that really works with tiny numbers are not changed.
void expect_zero_for_residues(Assignment& assignment);

}  // namespace grader
