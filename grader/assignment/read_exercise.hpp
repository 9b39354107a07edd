#pragma once

#include "grader/assignment/assignment.hpp"
#include "grader/assignment/assignment_files.hpp"

namespace grader {

/// One of assignment.json's exercises. `so_far` has the given files and the exercises before it.
Exercise read_exercise(const JsonView& field, const AssignmentFiles& files,
                       const Assignment& so_far);

}  // namespace grader
