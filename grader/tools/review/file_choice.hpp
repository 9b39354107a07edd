#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "grader/tools/review/session.hpp"

// Choosing which of a student's files answers an exercise. Both functions read the assignment and
// the submissions from where `grade` found them, and throw InputError if they are gone.

namespace grader::review {

/// The files that a student handed in, each with its code or with why it cannot be read.
nlohmann::json files_view(MarkingSession& session, const std::string& student);

/// Runs `grader grade --choose` for the request's students, with `options` added. Refuses if the
/// assignment has changed, since that would regrade everyone. Returns how many others' marks moved.
nlohmann::json choose_file(MarkingSession& session, const nlohmann::json& request,
                           const std::vector<std::string>& options);

}  // namespace grader::review
