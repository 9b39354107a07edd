#include <string>
#include <vector>
using namespace std;

int puntuacio(const string& s, int extra) {
    for (char c : s) {
        if ((c & 0xC0) != 0x80) extra++;
    }
    return extra;
}

int pos_millor(const vector<string>& paraules, const vector<int>& extres) {
    int p = 0;
    for (int i = 1; i < paraules.size(); i++) {
        if (puntuacio(paraules[i], extres[i]) > puntuacio(paraules[p], extres[p])) p = i;
    }
    return p;
}

vector<string> reordena(const vector<string>& paraules, const vector<int>& extres) {
    // the same as pos_millor(paraules, extres)
    int p = 0;
    for (int i = 1; i < paraules.size(); i++) {
        if (puntuacio(paraules[i], extres[i]) > puntuacio(paraules[p], extres[p])) p = i;
    }
    vector<string> r;
    for (int i = p; i < paraules.size(); i++) r.push_back(paraules[i]);
    for (int i = p - 1; i >= 0; i--) r.push_back(paraules[i]);
    return r;
}
