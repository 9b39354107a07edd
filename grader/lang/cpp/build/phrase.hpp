#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace grader {

using Blanks = std::map<std::string, std::string>;

/// Searches a tool's output for a phrase such as `index {index} out of bounds`, and returns the
/// text in its blanks. Each blank matches as little as it can, and `{}` is matched but not
/// returned. A phrase must not start or end with a blank. Takes linear time on any text.
std::optional<Blanks> find_phrase(std::string_view text, std::string_view phrase);

}  // namespace grader
