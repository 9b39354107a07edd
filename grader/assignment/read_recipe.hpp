#pragma once

#include "grader/assignment/recipe.hpp"

namespace grader {

/// Reads a part's `generate`, and checks each name in it against the exercise's interface.
Recipe read_recipe(const JsonView& field, const Part& part, const Exercise& exercise);

}  // namespace grader
