#pragma once

#include "grader/assignment/assignment.hpp"
#include "grader/assignment/assignment_files.hpp"

namespace grader {

/// Reads one exercise of assignment.json. `so_far` holds the given files and earlier exercises.
Exercise read_exercise(const JsonView& field, const AssignmentFiles& files,
                       const Assignment& so_far);

}  // namespace grader
