#pragma once

#include "grader/assignment/assignment.hpp"
#include "grader/util/json_view.hpp"

namespace grader {

/// Reads one part of assignment.json. `so_far` holds the exercises and the earlier parts.
Part read_part(const JsonView& field, const Assignment& so_far);

}  // namespace grader
