#include <string>
#include <vector>
using namespace std;

int mida(string s) {
    int n = s.size();
    for (char c : s) {
        if ((c & 0xC0) == 0x80) n--;
    }
    return n;
}

int pos_millor(const vector<string>& p, const vector<int>& e) {
    int m = 0;
    for (int i = 0; i < p.size(); i++) {
        if (mida(p[i]) + e[i] > mida(p[m]) + e[m]) m = i;
    }
    return m;
}

vector<string> reordena(const vector<string>& p, const vector<int>& e) {
    int m = pos_millor(p, e);
    vector<string> r;
    for (int i = m; i < p.size(); i++) {
        r.push_back(p[i])
    }
    for (int i = m - 1; i >= 0; i--) {
        r.push_back(p[i]);
    }
    return r;
}
