#include <vector>
using namespace std;

vector<int> busca(const vector<int>& ln, int x, int i) {
  if (i <= 0) return {};
  vector<int> v = busca(ln, x, i - 1);
  if (ln[i] == x) v.push_back(i);
  return v;
}

vector<int> indexos(const vector<int>& ln, int x) {
  int n = ln.size();
  return busca(ln, x, n - 1);
}
