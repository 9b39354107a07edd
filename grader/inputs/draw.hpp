#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "grader/inputs/edges.hpp"
#include "grader/inputs/sample.hpp"

namespace grader::inputs {

/// A seeded random generator. The standard distributions are not used because they differ between
/// libraries, and a seed must give the same checks everywhere.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  std::uint64_t below(std::uint64_t bound);
  bool chance(unsigned percent) { return below(100) < percent; }

  template <class T>
  const T& pick(const std::vector<T>& items) {
    return items[below(items.size())];
  }

  template <class T>
  void shuffle(std::vector<T>& items) {
    for (std::size_t left = items.size(); left > 1; --left) {
      std::swap(items[left - 1], items[below(left)]);
    }
  }

 private:
  std::uint64_t state_;
};

/// Draws a random input. Its sizes and numbers grow from smallest to largest as `growth` goes from
/// 0 to 1. The input may break a precondition, or a limit that is hard to meet. Returns nothing if
/// the input turned out to have no place for `edge`.
std::optional<Sample> draw(const ValueSpace& entry, Random& random, double growth,
                           const Edge& edge = {});

}  // namespace grader::inputs
