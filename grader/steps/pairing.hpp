#pragma once

#include <cstddef>
#include <functional>

namespace grader::steps {

using Fits = std::function<bool(std::size_t left, std::size_t right)>;

/// Whether each of `size` items on the left can have a partner of its own on the right. Nearness
/// is not transitive, so neither sorting nor taking the first fit can tell. It is linear when
/// most items fit the one across from them, so sort both sides first.
bool pair_up(std::size_t size, const Fits& fits);

}  // namespace grader::steps
