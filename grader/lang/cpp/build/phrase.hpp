#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace grader {

using Blanks = std::map<std::string, std::string>;

/// Looks in a tool's output for a phrase such as `index {index} out of bounds`, and gives what
/// stands in its blanks. Each takes as little as it can, and `{}` is not kept. A phrase neither
/// starts nor ends with a blank. Takes linear time, whatever the text.
std::optional<Blanks> find_phrase(std::string_view text, std::string_view phrase);

}  // namespace grader
