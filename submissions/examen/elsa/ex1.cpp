#include <map>
#include <vector>

class Premis_Loteria {
public:
    std::map<int, int> dic;
    void set(int a, int num) { this->dic[a] = num; }
    int get(int a) { return this->dic.contains(a) ? this->dic[a] : -1; }
    std::vector<int> anys_terminacio(int d) {
        std::vector<int> resultat;
        for (auto& [a, num] : this->dic) {
            if ((num - d) % 10 == 0) resultat.push_back(a);
        }
        return resultat;
    }
};
