#pragma once

#include <string>
#include <string_view>

#include "grader/feedback/style.hpp"

namespace grader {

/// A text, of any bytes, and what to call it.
struct Labelled {
  std::string label;
  std::string_view text;
};

/// The first lines of a text, beside its label.
std::string show_text(const Labelled& shown, const Style& style);

/// Two texts, one under the other. If each is one line, long ones are cut around their first
/// difference, which is pointed at. Otherwise the lines that differ are marked.
std::string show_difference(const Labelled& wanted, const Labelled& got, const Style& style);

}  // namespace grader
