#include <iostream>
#include <string>
#include <vector>
using namespace std;

vector<int> des_de(const vector<int>& ln, int x, int i) {
    vector<int> resta = des_de(ln, x, i + 1);
    if (ln[i] == x) resta.insert(resta.begin(), i);
    return resta;
}

vector<int> indexos(const vector<int>& ln, int x) { return des_de(ln, x, 0); }
