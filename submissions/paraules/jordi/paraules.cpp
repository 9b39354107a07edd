#include <algorithm>
#include <string>
#include <vector>
using namespace std;

int pos_millor(vector<string>& paraules, vector<int>& extres) {
  int pos = -1;
  int millor = 0;
  for (int i = 0; i < paraules.size(); i++) {
    int p = extres[i];
    for (unsigned char c : paraules[i]) p += (c >> 6) != 2;
    if (pos == -1 or p > millor) {
      millor = p;
      pos = i;
    }
  }
  return pos;
}

vector<string> reordena(vector<string>& paraules, vector<int>& extres) {
  int pos = pos_millor(paraules, extres);
  reverse(paraules.begin() + pos, paraules.end());
  reverse(paraules.begin(), paraules.end());
  return paraules;
}
