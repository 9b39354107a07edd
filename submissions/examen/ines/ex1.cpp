#include <map>
#include <vector>
using namespace std;

class Premis_Loteria {
public:
  map<int, int> dic;

  void set(int a, int num) { dic[a] = num; }

  int get(int a) {
    if (dic[a] == 0) return -1;
    return dic[a];
  }

  vector<int> anys_terminacio(int d) {
    vector<int> res;
    for (pair<int, int> p : dic) {
      if (p.second % 10 == d) res.push_back(p.first);
    }
    return res;
  }
};
