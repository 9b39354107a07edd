#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "grader/steps/value.hpp"

namespace grader::steps {

/// Plain data, read back from the way that repr() spells it. Only numbers are interpreted: strings
/// stay as they were written, and no spacing but repr()'s own is accepted. So two literals can be
/// alike in nothing but their numbers and the order of what has none.
struct Literal {
  enum class Kind { number, word, ordered, unordered };

  Kind kind;
  std::string_view text;  ///< A word or a quoted string, or else what opens the container.
  Value number;
  std::vector<Literal> items;  ///< Sorted, if unordered. A dict's are its entries.
};

/// The length of the number that the text starts with: 0 if none does.
std::size_t numeral_length(std::string_view text);

/// Removes a literal from the start of a text, which it goes on pointing into. If there is none,
/// the text is left anywhere.
std::optional<Literal> take_literal(std::string_view& text);

bool alike(const Literal& left, const Literal& right, const Tolerance& tolerance);

}  // namespace grader::steps
