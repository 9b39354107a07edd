#include <string>
#include <vector>
using namespace std;

int lletres(const string& s) {
    int n = 0;
    for (unsigned char c : s) {
        if (c < 128 || c >= 192) n++;
    }
    return n;
}

int pos_millor(const vector<string>& paraules, const vector<int>& extres) {
    int millor = 0;
    for (int i = 1; i < paraules.size(); i++) {
        if (lletres(paraules[i]) + extres[i] > lletres(paraules[millor]) + extres[millor]) {
            millor = i;
        }
    }
    return millor;
}

vector<string> reordena(const vector<string>& paraules, const vector<int>& extres) {
    int p = pos_millor(paraules, extres);
    vector<string> nova;
    for (int i = p; i < paraules.size(); i++) nova.push_back(paraules[i]);
    for (int i = p - 1; i >= 0; i--) nova.push_back(paraules[i]);
    return nova;
}
