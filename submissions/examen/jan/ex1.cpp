#include <map>
#include <vector>

class Premis_Loteria {
public:
  std::map<int, int> dic;
  void set(int a, int num) {}
  int get(int a) const { return -1; }
  std::vector<int> anys_terminacio(int d) const { return {}; }
};
