#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "grader/feedback/evidence.hpp"
#include "grader/outcome/mark.hpp"

// Writes evidence as the JSON that docs/reference/results.md describes.

namespace grader {

/// Adds evidence to a student's JSON object, whose `parts` must already have an object per part.
void add_evidence(nlohmann::ordered_json& student, const StudentEvidence& evidence);

/// Returns the output of `check --json`. It has no scores, since a self-check gives no mark.
std::string self_check_json(const Assignment& assignment, const SubmissionOutcomes& outcomes,
                            const SubmissionMark& mark, bool public_only);

}  // namespace grader
