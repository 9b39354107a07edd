#include <map>
#include <vector>
using namespace std;

class Premis_Loteria {
public:
  map<int, int> dic;
  void set(int a, int num) { dic.insert({a, num}); }
  int get(int a) const {
    if (dic.find(a) != dic.end()) return dic.find(a)->second;
    else return -1;
  }
  vector<int> anys_terminacio(int d) const {
    vector<int> l;
    for (auto x : dic)
      if (x.second % 10 == d) l.push_back(x.first);
    return l;
  }
};
