#include <algorithm>
#include <iostream>
#include <random>
#include <string>
#include <vector>
using namespace std;

using Carta = pair<int, string>;
using Baralla = vector<Carta>;

Baralla nova_baralla() {
  string pals[4] = {"oros", "copes", "espases", "bastos"};
  Baralla b;
  for (int p = 0; p < 4; p++)
    for (int n = 0; n < 12; n++) b.push_back({n + 1, pals[p]});
  return b;
}

string numero(int n) {
  if (n == 1) return "as";
  if (n < 10) return to_string(n);
  return n == 10 ? "sota" : n == 11 ? "cavall" : "rei";
}

string nom_carta(const Carta& c) {
  bool vocal = string("aeiou").find(c.second[0]) != string::npos;
  return numero(c.first) + (vocal ? " d'" : " de ") + c.second;
}

void escriu(const Baralla& b) {
  string text;
  for (auto c : b) text += nom_carta(c) + "\n";
  cout << text;
}

Carta treu_carta(Baralla& b) {
  Carta c = b.at(0);
  b.erase(b.begin(), b.begin() + 1);
  return c;
}

// does the same as std::shuffle(b.begin(), b.end(), g)
void barreja(Baralla& b) {
  mt19937 g(2024);
  for (int i = b.size(); i > 1; i--) swap(b[i - 1], b[g() % i]);
}

bool quatre_bastos_seguits(const Baralla& b) {
  int ratxa = 0, millor = 0;
  for (auto c : b) {
    if (c.second != "bastos") ratxa = 0;
    else millor = max(millor, ++ratxa);
  }
  return millor >= 4;
}

Baralla& talla(Baralla& b, int l) {
  rotate(b.begin(), b.begin() + l, b.end());
  return b;
}
