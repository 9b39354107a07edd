#pragma once

#include <vector>

#include "grader/intake/submission.hpp"
#include "grader/sheets/roster.hpp"

namespace grader::intake {

/// Matches the submitted work to the roster. The result has everyone on the roster once, with their
/// own work, their group's, or none. Work that matches nobody is included too, with a note.
std::vector<Submission> enrol(const std::vector<Submission>& works, const Roster& roster);

bool is_unlisted(const Submission& enrolled);

/// Whether the problem is only that the student cannot be marked absent, because a group handed in
/// work and its members are unknown.
bool may_be_in_group(const std::optional<Message>& problem);

}  // namespace grader::intake
