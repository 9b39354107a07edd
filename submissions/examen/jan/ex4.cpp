#include <vector>

std::vector<int> indexos(const std::vector<int>& ln, int x) {
  return {};
}
