#include <map>
#include <vector>
using namespace std;

class Premis_Loteria {
 public:
  map<int, int> dic;

  void set(int a, int num) { dic[a] = num; }

  vector<int> anys_terminacio(int d) const {
    vector<int> anys;
    for (auto parella : dic) {
      if (parella.second % 10 == d) anys.append(parella.first);
    }
    return anys;
  }

  int get(int a) const {
    auto it = dic.find(a);
    if (it == dic.end()) return -1;
    return it->second;
  }
};
