#include <vector>
using namespace std;

vector<int> indexos(const vector<int>& ln, int x) {
    if (ln.empty()) return {};
    vector<int> r = indexos(vector<int>(ln.begin(), ln.end() - 1), x);
    if (ln.back() == x) r.push_back(ln.size() - 1);
    return r;
}
