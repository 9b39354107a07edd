#pragma once

#include "grader/assignment/assignment.hpp"
#include "grader/judge/judge.hpp"

namespace grader {

/// The assignment's reference as a submission. Throws InputError if its folder does not exist.
Submission reference_of(const Assignment& assignment);

/// Runs the reference, and stores in the steps its answers to the calls that one part's checks make
/// to another part's function. Returns the reference's outcomes.
SubmissionOutcomes record_stand_ins(Assignment& assignment, const Judge::Options& options);

}  // namespace grader
