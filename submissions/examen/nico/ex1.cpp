#include <map>
#include <vector>

struct Premis_Loteria {
    std::map<int, int> dic;
    void set(int a, int num) { dic.insert_or_assign(a, num); }
    int get(int a) const { return dic.contains(a) ? dic.at(a) : -1; }
    std::vector<int> anys_terminacio(int d) const {
        std::vector<int> anys;
        for (auto [a, num] : dic)
            if (num % 10 == d) anys.push_back(a);
        return anys;
    }
};
