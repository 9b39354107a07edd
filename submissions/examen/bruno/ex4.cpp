#include <functional>
#include <vector>

std::vector<size_t> indexos(std::vector<long> ln, long x)
{
  std::vector<size_t> v;
  std::function<void(size_t)> mira = [&](size_t i) {
    if (i == ln.size()) return;
    if (ln[i] == x) v.push_back(i);
    mira(i + 1);
  };
  mira(0);
  return v;
}
