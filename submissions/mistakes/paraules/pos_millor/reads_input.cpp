#include <iostream>
#include <string>
#include <vector>
using namespace std;

int pos_millor(const vector<string>& paraules, const vector<int>& extres) {
    int millor = 0, n = 0;
    cin >> n;
    for (int i = 1; i < n; i++) {
        int punts = paraules[i].size() + extres[i];
        if (punts > paraules[millor].size() + extres[millor]) millor = i;
    }
    return millor;
}
