#include <vector>
using namespace std;

vector<int> indexos(vector<int> ln, int x) {
  vector<int> res;
  if (ln.size() == 0) return res;
  if (ln[0] == x) res.push_back(0);
  ln.erase(ln.begin());
  for (int i : indexos(ln, x)) res.push_back(i + 1);
  return res;
}
