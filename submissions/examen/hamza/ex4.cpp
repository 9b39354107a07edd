#include <vector>
using namespace std;

void rec(const vector<int>& ln, int x, int i, vector<int>& v) {
    if (ln[i] == x) v.push_back(i);
    if (i + 1 < ln.size()) rec(ln, x, i + 1, v);
}

vector<int> indexos(const vector<int>& ln, int x) {
    vector<int> v;
    rec(ln, x, 0, v);
    return v;
}
