#pragma once

#include <string>
#include <vector>

#include "grader/judge/outcome.hpp"
#include "grader/scoring/mark.hpp"

// The JSON that docs/results.md describes.

namespace grader {

/// results.json. There must be at least one mark.
std::string results_json(const Assignment& assignment, const std::vector<Mark>& marks);

/// One student's mark, with all the evidence for it.
std::string record_json(const Assignment& assignment, const SubmissionOutcomes& outcomes,
                        const Mark& mark);

/// The same evidence without any score, since a self-check promises none.
std::string self_check_json(const Assignment& assignment, const SubmissionOutcomes& outcomes,
                            const Mark& mark, bool public_only);

}  // namespace grader
