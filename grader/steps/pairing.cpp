#include "grader/steps/pairing.hpp"

#include <algorithm>
#include <list>
#include <vector>

#include "grader/steps/budget.hpp"

namespace grader::steps {
namespace {

/// Bipartite matching by augmenting paths.
class Pairing {
 public:
  Pairing(std::size_t size, const Fits& fits)
      : fits_(fits), partner_(size), asked_by_(size, size) {}

  bool complete() {
    std::vector<std::size_t> unpaired;
    for (std::size_t item = 0; item < partner_.size(); ++item) {
      if (fits_(item, item)) {
        partner_[item] = item;
      } else {
        unpaired.push_back(item);
        free_.push_back(item);
        asked_by_[item] = unowned;
      }
    }
    return std::ranges::all_of(unpaired, [this](std::size_t left) { return place(left, left); });
  }

 private:
  static constexpr std::size_t unowned = ~std::size_t{0};

  /// Pairs `left` with a free item, or else with one whose current partner can be moved elsewhere.
  bool place(std::size_t left, std::size_t newcomer) {
    const Frame frame;
    const auto found = std::ranges::find_if(free_, [&](auto right) { return fits_(left, right); });
    if (found != free_.end()) {
      partner_[*found] = left;
      asked_by_[*found] = newcomer;
      free_.erase(found);
      return true;
    }
    for (std::size_t right = 0; right < partner_.size(); ++right) {
      if (asked_by_[right] != unowned && asked_by_[right] != newcomer && fits_(left, right)) {
        asked_by_[right] = newcomer;
        if (place(partner_[right], newcomer)) {
          partner_[right] = left;
          return true;
        }
      }
    }
    return false;
  }

  const Fits& fits_;
  std::vector<std::size_t> partner_;   ///< For each item on the right, its partner on the left.
  std::vector<std::size_t> asked_by_;  ///< The `newcomer` whose search last visited each item.
  std::list<std::size_t> free_;
};

}  // namespace

bool pair_up(std::size_t size, const Fits& fits) {
  return Pairing(size, fits).complete();
}

}  // namespace grader::steps
