#include "digraph.hpp"
using namespace std;

void afegeix(const DiGraph& g, string nom, set<string>& s) {
  for (int i = 0; i < g.successors(nom).size(); i++) {
    s.insert(g.successors(nom)[i]);
    afegeix(g, g.successors(nom)[i], s);
  }
}

set<string> descendents(const DiGraph& g, const string& nom) {
  set<string> s;
  afegeix(g, nom, s);
  return s;
}
