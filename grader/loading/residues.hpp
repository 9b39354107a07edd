#pragma once

#include "grader/assignment/assignment.hpp"

namespace grader {

/// An example such as `total([0.3, -0.1, -0.2])` may expect -2.7755575615628914e-17, which is what
/// rounding left of a zero. Right code that adds in another order leaves something else, so this
/// writes 0.0 in its place. The answers of a part that is about small numbers stay.
void expect_zero_for_residues(Assignment& assignment);

}  // namespace grader
