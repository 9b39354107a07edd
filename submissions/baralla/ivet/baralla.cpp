#include <algorithm>
#include <iostream>
#include <random>
#include <string>
#include <vector>
using namespace std;

using Carta = pair<int, string>;
using Baralla = vector<Carta>;

void afegeix_pal(Baralla& b, string pal) {
    for (int n = 1; n <= 12; n++) b.push_back({n, pal});
}

Baralla nova_baralla() {
    Baralla b;
    afegeix_pal(b, "oros");
    afegeix_pal(b, "copes");
    afegeix_pal(b, "espases");
    afegeix_pal(b, "bastos");
    return b;
}

string nom_carta(const Carta& carta) {
    vector<string> figures = {"sota", "cavall", "rei"};
    int n = carta.first;
    string pal = carta.second;
    string nom = n == 1 ? "as" : n >= 10 ? figures[n - 10] : to_string(n);
    if (pal[0] == 'b' || pal[0] == 'c') return nom + " de " + pal;
    return nom + " d'" + pal;
}

void escriu(const Baralla& b) {
    for (auto it = b.begin(); it != b.end(); ++it) cout << nom_carta(*it) << endl;
}

Carta treu_carta(Baralla& b) {
    Carta carta = b.front();
    b.erase(b.begin());
    return carta;
}

void barreja(Baralla& b) {
    static default_random_engine motor;
    ranges::shuffle(b.begin(), b.end(), motor);
}

bool quatre_bastos_seguits(const Baralla& b) {
    for (int i = 0; i < b.size() - 3; i++) {
        bool tots = true;
        for (int j = i; j < i + 4; j++) {
            if (b[j].second != "bastos") tots = false;
        }
        if (tots) return true;
    }
    return false;
}

Baralla talla(const Baralla& b, int l) {
    Baralla r = b;
    // i is the position in b of the card that is now on top
    for (int i = 0; i != l; i = (i + 1) % b.size()) {
        rotate(r.begin(), r.begin() + 1, r.end());
    }
    return r;
}
