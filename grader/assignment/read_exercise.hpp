#pragma once

#include "grader/assignment/assignment.hpp"
#include "grader/util/json_view.hpp"

namespace grader {

/// One of assignment.json's exercises. `so_far` has the given files and the exercises before it.
Exercise read_exercise(const JsonView& field, const Assignment& so_far);

}  // namespace grader
