#include <iostream>
#include <string>
#include <vector>
using namespace std;

using Carta = pair<int, string>;
using Baralla = vector<Carta>;

string nom_carta(const Carta& c) {
    string nom = c.first == 1 ? "as" : c.first == 10 ? "sota" : c.first == 11 ? "cavall"
               : c.first == 12 ? "rei" : to_string(c.first);
    bool vocal = c.second == "oros" || c.second == "espases";
    return nom + (vocal ? " d' " : " de ") + c.second;
}
