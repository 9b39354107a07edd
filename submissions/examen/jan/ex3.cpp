#include "digraph.hpp"

std::set<std::string> descendents(const DiGraph& g, const std::string& nom) {
  return {};
}
