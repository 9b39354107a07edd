#include <map>
#include <vector>
using namespace std;

class Premis_Loteria {
public:
    map<int, int> dic;
    void set(int a, int num) { dic[a] = num; }
    int get(int a) const { return dic.at(a); }
    vector<int> anys_terminacio(int d) const {
        vector<int> v;
        for (const auto& e : dic)
            if (e.second % 10 == d) v.push_back(e.first);
        return v;
    }
};
