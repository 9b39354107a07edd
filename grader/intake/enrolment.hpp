#pragma once

#include <vector>

#include "grader/intake/submission.hpp"
#include "grader/sheets/roster.hpp"

namespace grader::intake {

/// Joins what was handed in with who should have. Everyone on the roster comes out once: with their
/// own work, their group's, or none. Work that is nobody's comes out too, with a note.
std::vector<Submission> enrol(const std::vector<Submission>& works, const Roster& roster);

bool is_unlisted(const Submission& enrolled);

/// Whether a student's problem is only that they cannot be called absent: there is a group's work,
/// and nothing says who its members are.
bool may_be_in_group(const std::optional<Message>& problem);

}  // namespace grader::intake
