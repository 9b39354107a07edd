#pragma once

#include "grader/assignment/recipe.hpp"

namespace grader {

/// Reads one entry of a recipe's `inputs`. A name may have a type for each of several signatures,
/// and each key must suit one of them at least.
Domain read_domain(const JsonView& field, const std::vector<Type>& types);

}  // namespace grader
