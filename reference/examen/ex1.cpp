#include <map>
#include <vector>

class Premis_Loteria {
 public:
  /// The winning number of each year.
  std::map<int, int> dic;

  void set(int a, int num) { dic[a] = num; }

  int get(int a) const {
    // Not dic[a], which would add the year when it is missing.
    const auto found = dic.find(a);
    return found == dic.end() ? -1 : found->second;
  }

  std::vector<int> anys_terminacio(int d) const {
    std::vector<int> years;
    // A map is visited in the order of its keys, so the years come out sorted.
    for (const auto& [year, number] : dic) {
      if (number % 10 == d) {
        years.push_back(year);
      }
    }
    return years;
  }
};
