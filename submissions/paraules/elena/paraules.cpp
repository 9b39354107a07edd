#include <string>
#include <vector>
using namespace std;

int pos_millor(vector<string> paraules, vector<int> extres) {
  int pos = 0, max = 0;
  for (int i = 0; i < paraules.size(); i++) {
    int total = extres[i];
    for (char c : paraules[i])
      if ((c & 192) != 128) total++;
    if (total > max) {
      max = total;
      pos = i;
    }
  }
  return pos;
}

// vector<string> reordena(vector<string> paraules, vector<int> extres) {
//   ran out of time
// }
