#include <string>
#include <vector>
using namespace std;

int longitud(const string& s) {
    int n = 0;
    int i = 0;
    while (i < s.size()) {
        unsigned char c = s[i];
        if (c < 128) {  // plain letter
            i += 1;
            n++;
        } else if (c < 224) {  // accented letter
            i += 2;
            n++;
        }
    }
    return n;
}

int pos_millor(const vector<string>& paraules, const vector<int>& extres) {
    vector<int> punts;
    for (int i = 0; i < paraules.size(); i++) punts.push_back(longitud(paraules[i]) + extres[i]);
    int pos = 0;
    for (int i = 0; i < punts.size(); i++)
        if (punts[i] > punts[pos]) pos = i;
    return pos;
}

vector<string> reordena(const vector<string>& paraules, const vector<int>& extres) {
    int pos = pos_millor(paraules, extres);
    vector<string> v;
    for (int i = pos; i < paraules.size(); i++) v.push_back(paraules[i]);
    for (int i = pos; i > 0; i--) v.push_back(paraules[i - 1]);
    return v;
}
