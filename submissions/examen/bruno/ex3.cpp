#include <queue>
#include <string>
#include <unordered_set>
#include "digraph.hpp"

std::unordered_set<std::string> descendents(DiGraph g, std::string nom)
{
  std::unordered_set<std::string> vistos;
  std::queue<std::string> cua;
  cua.push(nom);
  while (not cua.empty()) {
    for (auto fill : g.successors(cua.front()))
      if (vistos.insert(fill).second) cua.push(fill);
    cua.pop();
  }
  return vistos;
}
