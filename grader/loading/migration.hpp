#pragma once

#include "grader/assignment/assignment.hpp"

namespace grader {

/// Corrects, in memory, the cases that the first release imported or generated wrongly. The files
/// are not changed. Files from later releases need no correction.
void migrate_cases(Assignment& assignment);

}  // namespace grader
