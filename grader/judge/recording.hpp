#pragma once

#include "grader/assignment/assignment.hpp"
#include "grader/judge/judge.hpp"

namespace grader {

/// The assignment's reference as a submission. Throws InputError if its folder does not exist.
Submission reference_of(const Assignment& assignment);

/// Runs the reference, and keeps in the steps what it answers where one part's checks call another
/// part's function. Gives the reference's outcomes.
SubmissionOutcomes record_stand_ins(Assignment& assignment, const Judge::Options& options);

}  // namespace grader
