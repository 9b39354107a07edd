#pragma once

#include "grader/run/evidence.hpp"

namespace grader {

/// Adds to each failed check what its evidence says for certain of the cause, and then the
/// teacher's hint. A wrong hint sends a beginner the wrong way, so none is a guess.
void add_hints(PartOutcomes& outcomes, const Exercise& exercise, const Evidence& evidence = {});

}  // namespace grader
