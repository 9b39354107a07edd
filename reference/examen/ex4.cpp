#include <cstddef>
#include <vector>

/// The positions of `x` among the first `length` items of `ln`.
std::vector<int> positions_in_prefix(const std::vector<int>& ln, int x, std::size_t length) {
  if (length == 0) {
    return {};
  }
  const std::size_t last = length - 1;
  std::vector<int> positions = positions_in_prefix(ln, x, last);
  if (ln[last] == x) {
    positions.push_back(static_cast<int>(last));
  }
  return positions;
}

std::vector<int> indexos(const std::vector<int>& ln, int x) {
  return positions_in_prefix(ln, x, ln.size());
}
