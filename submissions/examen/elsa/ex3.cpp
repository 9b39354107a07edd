#include <set>
#include <string>
#include "digraph.hpp"

std::set<std::string> descendents(const DiGraph& g, const std::string& nom) {
    auto tots = g.dfs_preorder_nodes(nom);
    return std::set<std::string>(tots.begin() + 1, tots.end());
}
