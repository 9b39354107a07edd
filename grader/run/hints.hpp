#pragma once

#include "grader/run/evidence.hpp"

namespace grader {

/// Adds hints to each failed check: first the cause, if the evidence proves it, then the teacher's
/// hint. The grader never guesses a cause, because a wrong hint misleads a beginner.
void add_hints(PartOutcomes& outcomes, const Exercise& exercise, const Evidence& evidence = {});

}  // namespace grader
