#pragma once

#include "grader/assignment/recipe.hpp"

namespace grader {

/// Reads one entry of a recipe's `inputs`. `types` are the parameter's types, of which overloads
/// may give it several. Each key of the entry must apply to at least one of them.
Domain read_domain(const JsonView& field, const std::vector<Type>& types);

}  // namespace grader
