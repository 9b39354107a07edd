#include <set>
#include <string>
#include <vector>

#include "digraph.hpp"

std::set<std::string> descendents(const DiGraph& g, const std::string& nom) {
  const std::vector<std::string> reached = g.dfs_preorder_nodes(nom);
  std::set<std::string> result(reached.begin(), reached.end());
  result.erase(nom);  // The traversal includes its starting point.
  return result;
}
