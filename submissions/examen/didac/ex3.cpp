#include "digraph.hpp"
using namespace std;

set<string> descendents(const DiGraph& g, const string& nom) {
  set<string> familia;
  for (string fill : g.successors(nom)) {
    familia.insert(fill);
    for (string net : g.successors(fill)) {
      familia.insert(net);
    }
  }
  return familia;
}
