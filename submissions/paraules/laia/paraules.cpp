#include <string>
#include <vector>
using namespace std;

int valor(const vector<string>& paraules, const vector<int>& extres, int i) {
    int v = extres[i];
    for (char c : paraules[i]) {
        if ((c & 0b11000000) != 0b10000000) v++;
    }
    return v;
}

int pos_millor(const vector<string>& paraules, const vector<int>& extres) {
    int guanya;
    if (valor(paraules, extres, 0) > valor(paraules, extres, 1)) guanya = 0;
    else guanya = 1;
    for (int i = 2; i < paraules.size(); i++) {
        if (valor(paraules, extres, i) > valor(paraules, extres, guanya)) guanya = i;
    }
    return guanya;
}

vector<string> reordena(const vector<string>& paraules, const vector<int>& extres) {
    int pos = pos_millor(paraules, extres);
    vector<string> davant, darrere;
    for (int i = 0; i < paraules.size(); i++) {
        if (i < pos) darrere.insert(darrere.begin(), paraules[i]);
        else davant.push_back(paraules[i]);
    }
    for (string s : darrere) davant.push_back(s);
    return davant;
}
