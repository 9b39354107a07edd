#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "grader/steps/value.hpp"

namespace grader::steps {

/// Plain data, parsed from the text that repr() writes. Only numbers are interpreted: strings stay
/// as they were written, and only repr()'s own spacing is accepted. So two literals that are
/// alike() differ at most in their numbers, the order of unordered items, and a wrapper.
struct Literal {
  enum class Kind { number, word, ordered, unordered };

  Kind kind;
  std::string_view text;  ///< A word, a quoted string, or a container's opening bracket.
  Value number;
  std::vector<Literal> items;  ///< Sorted, if unordered. For a dict, its entries.

  std::string_view spelling;  ///< The whole text of the literal.
  std::string_view wrapper;   ///< A library type around a dict or set, such as "Counter(".
  std::size_t position = 0;   ///< Its index in its container, as written (before sorting).
};

/// The length of the number that the text starts with: 0 if none does.
std::size_t numeral_length(std::string_view text);

/// The numbers in a text that are written with a decimal point.
std::vector<std::string_view> decimals_in(std::string_view text);

/// Parses and removes a literal from the start of `text`. The result points into the same
/// characters. If there is no literal, an unspecified amount of `text` has been removed.
std::optional<Literal> take_literal(std::string_view& text);

/// Parses a whole text. Returns nothing unless it is one literal within the limits on work.
std::optional<Literal> parse_literal(std::string_view text);

/// Whether two literals match. Wrappers are compared only if `want` has one. `in_order` requires
/// the entries of dicts to be in the same order.
bool alike(const Literal& got, const Literal& want, const Tolerance& tolerance,
           bool in_order = false);

}  // namespace grader::steps
