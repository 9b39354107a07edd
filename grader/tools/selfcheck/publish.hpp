#pragma once

#include "grader/tools/selfcheck/draft.hpp"

namespace grader::selfcheck {

/// Makes `folder` hold the draft, and no file of an earlier pack that the draft lacks. A file that
/// somebody has changed or added is never lost: it is kept with a warning or, where that would
/// leave the pack out of date, nothing is written and InputError is thrown.
void publish(PackDraft& draft, const fs::path& folder);

}  // namespace grader::selfcheck
