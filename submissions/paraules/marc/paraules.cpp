#include <string>
#include <vector>
using namespace std;

int caracters(string s) {
    int n = 0;
    for (int i = 0; i < s.size(); i++)
        if ((s[i] & 0xC0) != 0x80) n++;
    return n;
}

int pos_millor(vector<string> paraules, vector<int> extres) {
    int pos = 0;
    for (int i = 0; i < paraules.size(); i++)
        if (caracters(paraules[i]) + extres[i] > caracters(paraules[pos]) + extres[pos])
            pos = i;
    return pos;
}

vector<string> reordena(vector<string> paraules, vector<int> extres) {
    vector<string> llista;
    int pos = pos_millor(paraules, extres);
    for (int i = pos; i < paraules.size(); i++)
        llista.push_back(paraules[i]);
    for (int i = pos - 1; i > 0; i--)
        llista.push_back(paraules[i]);
    return llista;
}
