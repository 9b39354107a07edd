#include <map>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

class Premis_Loteria {
public:
    map<int, int> dic;
    void set(int a, int num) { dic[a] = num; }
    int get(int a) const { return dic.at(a); }
    vector<int> anys_terminacio(int d) const {
        vector<int> anys;
        for (auto [a, num] : dic) if (num % 10 == d) anys.push_back(a);
        return anys;
    }
};
