#include <algorithm>
#include <iostream>
#include <random>
#include <string>
#include <vector>
using namespace std;

using Carta = pair<int, string>;
using Baralla = vector<Carta>;

mt19937 generador(42);

Baralla nova_baralla() {
  Baralla b;
  for (int i = 1; i < 13; i++) b.push_back(make_pair(i, "oros"));
  for (int i = 1; i < 13; i++) b.push_back(make_pair(i, "copes"));
  for (int i = 1; i < 13; i++) b.push_back(make_pair(i, "espases"));
  for (int i = 1; i < 13; i++) b.push_back(make_pair(i, "bastos"));
  return b;
}

string nom_carta(const Carta& carta) {
  string s;
  switch (carta.first) {
    case 1: s = "as"; break;
    case 10: s = "sota"; break;
    case 12: s = "rei"; break;
    default: s = to_string(carta.first);
  }
  if (carta.second == "oros" or carta.second == "espases") s += " d'";
  else s += " de ";
  return s + carta.second;
}

void escriu(const Baralla& b) {
  for (auto& c : b) cout << nom_carta(c) << endl;
}

Carta treu_carta(Baralla& b) {
  auto c = *b.begin();
  b.erase(b.begin());
  return c;
}

void barreja(Baralla& b) { shuffle(b.begin(), b.end(), generador); }

bool quatre_bastos_seguits(const Baralla& b) {
  // no idea
  return false;
}

Baralla talla(const Baralla& b, int l) {
  Baralla dalt(b.begin(), b.begin() + l);
  Baralla baix(b.begin() + l, b.end());
  for (auto& c : dalt) baix.push_back(c);
  return baix;
}
