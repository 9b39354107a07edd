#include <iostream>
#include <string>
#include <vector>
using namespace std;

using Carta = pair<int, string>;
using Baralla = vector<Carta>;

Carta treu_carta(Baralla b) {
    Carta c = b[0];
    b.erase(b.begin());
    return c;
}
