#pragma once

#include "grader/tools/selfcheck/draft.hpp"

namespace grader::selfcheck {

/// Copies the draft into `folder`, and removes an earlier pack's files that the draft lacks. A file
/// that somebody changed or added is never lost. It is kept with a warning or, if that would leave
/// the pack out of date, nothing is written and InputError is thrown.
void publish(PackDraft& draft, const fs::path& folder);

}  // namespace grader::selfcheck
