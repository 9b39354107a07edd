#include <algorithm>
#include <unordered_map>
#include <vector>

struct Premis_Loteria
{
  std::unordered_map<int, long> dic;

  void set(int any, long num) { dic.insert_or_assign(any, num); }

  long operator[](int any)
  {
    auto it = dic.find(any);
    return it != dic.end() ? it->second : -1;
  }

  std::vector<long> anys_terminacio(int d);
};

std::vector<long> Premis_Loteria::anys_terminacio(int d)
{
  std::vector<long> v;
  for (auto [any, num] : dic)
    if (num % 10 == d) v.push_back(any);
  std::sort(v.begin(), v.end());
  return v;
}
