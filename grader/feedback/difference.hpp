#pragma once

#include <string>
#include <string_view>

#include "grader/feedback/style.hpp"

namespace grader {

/// A text and the label to print beside it. The text may hold any bytes.
struct Labelled {
  std::string label;
  std::string_view text;
};

/// Formats the first lines of a text beside its label.
std::string show_text(const Labelled& shown, const Style& style);

/// Formats two texts, one under the other. For single lines, it points at the first difference and
/// cuts long lines around that point. For several lines, it marks the lines that differ.
std::string show_difference(const Labelled& wanted, const Labelled& got, const Style& style);

}  // namespace grader
