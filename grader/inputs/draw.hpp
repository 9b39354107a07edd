#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "grader/inputs/edges.hpp"
#include "grader/inputs/sample.hpp"

namespace grader::inputs {

/// Seeded randomness. The standard distributions differ between libraries, and a seed must give
/// the same checks everywhere.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : state_(seed) {}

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

/// A random input, whose size and numbers go from the least to the most as `growth` goes from 0 to
/// 1. It may break a precondition, or a limit that is hard to keep. Gives nothing if it has no
/// place for the edge.
std::optional<Sample> draw(const Shape& entry, Dice& dice, double growth, const Edge& edge = {});

}  // namespace grader::inputs
