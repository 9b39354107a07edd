#include <string>
#include <vector>
using namespace std;

int pos_millor(const vector<string>& paraules, const vector<int>& extres) {
    int pos = 0;
    int max = paraules[0].size() + extres[0];
    for (int i = 1; i < paraules.size(); ++i) {
        int punts = paraules[i].size() + extres[i];
        if (punts > max) {
            max = punts;
            pos = i;
        }
    }
    return pos;
}

vector<string> reordena(const vector<string>& paraules, const vector<int>& extres) {
    int pos = pos_millor(paraules, extres);
    vector<string> r(paraules.begin() + pos, paraules.end());
    for (int i = pos - 1; i >= 0; --i) r.push_back(paraules[i]);
    return r;
}
