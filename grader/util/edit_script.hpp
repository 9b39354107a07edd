#pragma once

#include <span>
#include <string_view>
#include <vector>

namespace grader {

/// One line of a diff.
struct LineEdit {
  enum class Kind { kept, removed, added };
  Kind kind;
  std::string_view line;
};

/// The fewest removals and additions that turn `from` into `to`, removals first. Time and memory
/// grow with the product of the two lengths, so callers pass a few hundred lines at most.
std::vector<LineEdit> edit_script(std::span<const std::string_view> from,
                                  std::span<const std::string_view> to);

}  // namespace grader
