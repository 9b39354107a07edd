#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "grader/steps/value.hpp"

namespace grader::steps {

/// Plain data, read back from the way that repr() spells it. Only numbers are interpreted: strings
/// stay as they were written, and no spacing but repr()'s own is accepted. So two literals can be
/// alike in nothing but their numbers, the order of what has none, and a wrapper.
struct Literal {
  enum class Kind { number, word, ordered, unordered };

  Kind kind;
  std::string_view text;  ///< A word or a quoted string, or else what opens the container.
  Value number;
  std::vector<Literal> items;  ///< Sorted, if unordered. A dict's are its entries.

  std::string_view spelling;  ///< All of it.
  std::string_view wrapper;   ///< As "Counter(", for a library's kind of dict or set.
  std::size_t position = 0;   ///< Where it was written, among its container's items.
};

/// The length of the number that the text starts with: 0 if none does.
std::size_t numeral_length(std::string_view text);

/// The numbers in a text that are written with a point.
std::vector<std::string_view> decimals_in(std::string_view text);

/// Removes a literal from the start of a text, which it goes on pointing into. If there is none,
/// the text is left anywhere.
std::optional<Literal> take_literal(std::string_view& text);

/// A wrapper counts only if it is wanted. `in_order` makes the order of a dict count.
bool alike(const Literal& got, const Literal& want, const Tolerance& tolerance,
           bool in_order = false);

}  // namespace grader::steps
