#pragma once

#include <cstddef>
#include <functional>

namespace grader::steps {

using Fits = std::function<bool(std::size_t left, std::size_t right)>;

/// Whether each of `size` items on the left can be paired with a different item on the right. Being
/// within a tolerance is not transitive, so neither sorting nor a greedy match is enough. Takes
/// linear time if most items fit the one at the same index, so sort both sides first.
bool pair_up(std::size_t size, const Fits& fits);

}  // namespace grader::steps
