#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "grader/feedback/evidence.hpp"
#include "grader/outcome/mark.hpp"

// The evidence, in the JSON that docs/reference/results.md describes.

namespace grader {

/// Messages as a list of sentences.
nlohmann::ordered_json sentences(const std::vector<Message>& messages);

/// Adds to a student's object, which has an object in `parts` for each part of the evidence.
void add_evidence(nlohmann::ordered_json& student, const StudentEvidence& evidence);

/// A record without any score, since a self-check promises none.
std::string self_check_json(const Assignment& assignment, const SubmissionOutcomes& outcomes,
                            const SubmissionMark& mark, bool public_only);

}  // namespace grader
