#pragma once

#include <vector>

#include "grader/assignment/assignment.hpp"
#include "grader/assignment/fields.hpp"
#include "grader/assignment/recipe.hpp"
#include "grader/util/json_view.hpp"

// Readers for the sections of assignment.json. Each is defined in the file of the same name.

namespace grader {

/// Reads one exercise of assignment.json. `so_far` holds the given files and earlier exercises.
Exercise read_exercise(const JsonView& field, const AssignmentFiles& files,
                       const Assignment& so_far);

/// Reads one part of assignment.json. `so_far` holds the exercises and the earlier parts.
Part read_part(const JsonView& field, const Assignment& so_far);

/// Reads a part's `generate`, and checks each name in it against the exercise's interface.
Recipe read_recipe(const JsonView& field, const Part& part, const Exercise& exercise);

/// Reads one entry of a recipe's `inputs`. `types` are the parameter's types, of which overloads
/// may give it several. Each key of the entry must apply to at least one of them.
Domain read_domain(const JsonView& field, const std::vector<Type>& types);

}  // namespace grader
