#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grader/inputs/space.hpp"

namespace grader::inputs {

/// An edge case: what one piece of an input is to be. The rest is drawn, so that the whole can
/// still meet its preconditions.
struct Edge {
  enum class Kind {
    plain,     ///< Has `value` or `length`.
    repeated,  ///< All its items, or letters, are the same.
    accented,
    at_length,  ///< An integer: the length of another argument, plus `value`.
    chain       ///< A graph that is one path.
  };
  const Shape* shape = nullptr;
  Kind kind = Kind::plain;
  std::optional<steps::Value> value;
  std::optional<std::size_t> length;
};

/// Those of an entry and of all its pieces, the plainest first.
std::vector<Edge> edges_of(const Shape& entry);

/// A range with no more integers than this is tried whole.
inline constexpr double few_numbers = 16;

/// The numbers that are drawn for a shape: its range, or else the usual one.
Interval<double> range_of(const Shape& shape);

/// The letters that are drawn for a text.
std::vector<std::string> alphabet_of(const Shape& shape);

}  // namespace grader::inputs
