#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grader/inputs/space.hpp"

namespace grader::inputs {

/// An edge case, which fixes one piece of an input. The rest of the input is drawn at random, so
/// that the whole can still meet its preconditions.
struct Edge {
  enum class Kind {
    plain,     ///< The piece has the given `value` or `length`.
    repeated,  ///< All of the piece's items, or letters, are the same.
    accented,
    at_length,  ///< An integer: the length of another argument, plus `value`.
    chain       ///< A graph that is a single path.
  };
  const ValueSpace* shape = nullptr;
  Kind kind = Kind::plain;
  std::optional<steps::Value> value;
  std::optional<std::size_t> length;
};

/// The edge cases of an entry and of all its pieces, the simplest first.
std::vector<Edge> edges_of(const ValueSpace& entry);

/// If a range has no more integers than this, every one of them is tried.
inline constexpr double few_numbers = 16;

/// The range from which a shape's numbers are drawn: its domain's, or else the default.
Interval<double> range_of(const ValueSpace& shape);

/// The letters from which a text is drawn.
std::vector<std::string> alphabet_of(const ValueSpace& shape);

}  // namespace grader::inputs
