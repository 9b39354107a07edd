#include <map>
#include <vector>
using namespace std;

class Premis_Loteria {
public:
    map<int, int> dic;

    void set(int a, int num) {
        dic[a] = num;
    }

    int get(int a) const {
        if (dic.count(a) == 0) return -1;
        return dic.at(a);
    }

    vector<int> anys_terminacio(int d) const {
        vector<int> anys;
        for (auto p : dic) {
            if (p.second % 10 == d) anys.push_back(p.first);
        }
        return anys;
    }
};
