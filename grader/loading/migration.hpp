#pragma once

#include "grader/assignment/assignment.hpp"

namespace grader {

/// Corrects, in memory, what the first release imported or generated wrongly. The files stay as
/// they are, and those of later releases need none of it.
void migrate_cases(Assignment& assignment);

}  // namespace grader
