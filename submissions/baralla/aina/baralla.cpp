#include <algorithm>
#include <iostream>
#include <random>
#include <string>
#include <vector>
using namespace std;

using Carta = pair<int, string>;
using Baralla = vector<Carta>;

Baralla nova_baralla() {
    vector<string> pals = {"oros", "copes", "espases", "bastos"};
    Baralla b;
    for (string pal : pals) {
        for (int n = 1; n <= 12; n++) b.push_back({n, pal});
    }
    return b;
}

string nom_carta(const Carta& carta) {
    string nom = to_string(carta.first);
    if (carta.first == 1) nom = "as";
    else if (carta.first == 10) nom = "sota";
    else if (carta.first == 11) nom = "cavall";
    else if (carta.first == 12) nom = "rei";
    if (carta.second == "oros" || carta.second == "espases") return nom + " d'" + carta.second;
    return nom + " de " + carta.second;
}

void escriu(const Baralla& b) {
    for (Carta c : b) cout << nom_carta(c) << endl;
}

Carta treu_carta(Baralla& b) {
    Carta c = b[0];
    b.erase(b.begin());
    return c;
}

void barreja(Baralla& b) {
    random_device rd;
    mt19937 gen(rd());
    shuffle(b.begin(), b.end(), gen);
}

bool quatre_bastos_seguits(const Baralla& b) {
    int seguits = 0;
    for (Carta c : b) {
        if (c.second == "bastos") seguits++;
        else seguits = 0;
        if (seguits == 4) return true;
    }
    return false;
}

Baralla talla(const Baralla& b, int l) {
    Baralla nova;
    for (int i = l; i < b.size(); i++) nova.push_back(b[i]);
    for (int i = 0; i < l; i++) nova.push_back(b[i]);
    return nova;
}
