#include <algorithm>
#include <iostream>
#include <random>
#include <string>
#include <vector>
using namespace std;

using Carta = pair<int, string>;
using Baralla = vector<Carta>;

Baralla nova_baralla() {
    Baralla cartes;
    for (auto pal : {"oros", "copes", "espases", "bastos"})
        for (int n = 1; n <= 12; ++n) cartes.emplace_back(n, pal);
    return cartes;
}

string nom_carta(const Carta& carta) {
    // oros and espases take an apostrophe :-}
    string de = " de ";
    if (carta.second == "oros" || carta.second == "espases") de = " d'";
    if (carta.first == 1) return "as" + de + carta.second;
    if (carta.first == 10) return "sota" + de + carta.second;
    if (carta.first == 11) return "cavall" + de + carta.second;
    if (carta.first == 12) return "rei" + de + carta.second;
    return str(carta.first) + de + carta.second;
}

void escriu(const Baralla& b) {
    for (const Carta& carta : b) cout << nom_carta(carta) << '\n';
}

Carta treu_carta(Baralla& b) {
    reverse(b.begin(), b.end());
    Carta carta = b.back();
    b.pop_back();
    reverse(b.begin(), b.end());
    return carta;
}

void barreja(Baralla& b) {
    mt19937 g;
    shuffle(begin(b), end(b), g);
}

bool quatre_bastos_seguits(const Baralla& b) {
    int n = 0;
    for (int i = 0; i < b.size() && n < 4; ++i) n = b[i].second == "bastos" ? n + 1 : 0;
    return n == 4;
}

Baralla talla(const Baralla& b, int l) {
    Baralla r(b.size());
    rotate_copy(b.begin(), b.begin() + l, b.end(), r.begin());
    return r;
}
