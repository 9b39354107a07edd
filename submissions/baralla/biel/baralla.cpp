#include <bits/stdc++.h>
using namespace std;

typedef tuple<long, string> carta;
typedef vector<carta> baralla;

const string PALS[] = {"oros", "copes", "espases", "bastos"};
map<long, string> figures = {{1, "as"}, {10, "sota"}, {11, "cavall"}, {12, "rei"}};

baralla nova_baralla()
{
  baralla b(48);
  for (int i = 0; i < 48; ++i) b[i] = make_tuple(i % 12 + 1, PALS[i / 12]);
  return b;
}

string nom_carta(carta c)
{
  auto [n, p] = c;
  ostringstream s;
  if (figures.count(n)) s << figures[n];
  else s << n;
  s << (p[0] == 'o' or p[0] == 'e' ? " d'" : " de ") << p;
  return s.str();
}

void escriu(baralla b)
{
  for (auto c : b) printf("%s\n", nom_carta(c).c_str());
}

carta treu_carta(baralla& b)
{
  carta c = b.front();
  b = baralla(b.begin() + 1, b.end());
  return c;
}

void barreja(baralla& b)
{
  shuffle(b.begin(), b.end(), default_random_engine());
}

bool quatre_bastos_seguits(baralla b)
{
  string inicials;
  for (auto c : b) inicials += get<1>(c)[0];
  return inicials.find("bbbb") != string::npos;
}

baralla talla(baralla b, size_t l)
{
  rotate(b.begin(), b.begin() + l, b.end());
  return b;
}

int main()
{
  baralla b = nova_baralla();
  barreja(b);
  escriu(talla(b, 10));
}
