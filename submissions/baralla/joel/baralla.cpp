#include <algorithm>
#include <iostream>
#include <random>
#include <string>
#include <vector>
using namespace std;

using Carta = pair<int, string>;
using Baralla = vector<Carta>;

Baralla nova_baralla() {
  Baralla b;
  for (string p : {"oros", "copes", "espases", "bastos"}) {
    int n = 1;
    while (n <= 12) b.push_back({n++, p});
  }
  return b;
}

string nom_carta(Carta c) {
  string n = to_string(c.first);
  if (n == "1") n = "as";
  if (n == "10") n = "sota";
  if (n == "11") n = "cavall";
  if (n == "12") n = "rei";
  if (c.second == "oros") return n + " d'oros";
  if (c.second == "espases") return n + " d'espases";
  return n + " de " + c.second;
}

void escriu(Baralla b) {
  for (int i = 0; i < b.size(); i++) {
    if (i > 0) cout << endl;
    cout << nom_carta(b[i]);
  }
  cout << endl;
}

Carta treu_carta(Baralla b) {
  Carta c = b[0];
  b.erase(b.begin());
  return c;
}

void barreja(Baralla& b) {
  if (b.empty()) return;
  mt19937 g(1);
  int ultima = b.size() - 1;
  shuffle(b.begin(), b.begin() + ultima, g);
}

bool quatre_bastos_seguits(Baralla b) {
  int bastos = 0;
  for (Carta c : b)
    if (c.second == "bastos") bastos++;
  return bastos >= 4;
}

Baralla talla(Baralla b, int l) {
  Baralla r;
  for (int i = 0; i < b.size(); i++)
    if (i >= l) r.push_back(b[i]);
  for (int i = 0; i < b.size(); i++)
    if (i < l) r.push_back(b[i]);
  return r;
}
