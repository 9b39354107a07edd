#include "digraph.hpp"
using namespace std;

set<string> descendents(const DiGraph& g, const string& nom) {
  set<string> res;
  for (string persona : g.dfs_preorder_nodes(nom)) res.insert(persona);
  return res;
}
