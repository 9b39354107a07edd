#include <vector>
using namespace std;

vector<int> indexos(vector<int> ln, int x) {
  if (len(ln) == 0) return {};
  int ultim = ln.back();
  ln.pop_back();
  vector<int> v = indexos(ln, x);
  if (ultim == x) v.push_back(ln.size());
  return v;
}
