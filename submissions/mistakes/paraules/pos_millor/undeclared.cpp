#include <iostream>
#include <string>
#include <vector>
using namespace std;

int pos_millor(const vector<string>& paraules, const vector<int>& extres) {
    int millor = 0;
    for (int i = 1; i < paraules.size(); i++) {
        int punts = paraules[i].size() + extres[i];
        if (punts > paraules[millor].size() + extres[millor]) millor = i;
    }
    return milor;
}
