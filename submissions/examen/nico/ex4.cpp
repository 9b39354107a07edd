#include <vector>

std::vector<int> indexos(std::vector<int> ln, int x) {
    if (ln.empty()) return {};
    int ultim = ln.back();
    ln.pop_back();
    std::vector<int> r = indexos(ln, x);
    if (ultim == x) r.push_back(ln.size());
    return r;
}
