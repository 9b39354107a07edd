#include <string>
using namespace std;

string nom_carta(const pair<int, string>& c) {
    string de = c.second == "oros" || c.second == "espases" ? " d'" : " de ";
    if (c.first == 1) return "as" + de + c.second;
    if (c.first == 10) return "sota" + de + c.second;
    if (c.first == 11) return "cavall" + de + c.second;
    if (c.first == 12) return "rei" + de + c.second;
}
