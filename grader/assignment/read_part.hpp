#pragma once

#include "grader/assignment/assignment.hpp"
#include "grader/util/json_view.hpp"

namespace grader {

/// One of assignment.json's parts. `so_far` has the exercises and the parts before it.
Part read_part(const JsonView& field, const Assignment& so_far);

}  // namespace grader
