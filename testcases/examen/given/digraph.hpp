#pragma once

#include <map>
#include <set>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

/// A directed graph whose nodes are names, modelled on networkx's `DiGraph`.
///
/// Nodes and neighbours are listed in the order in which they were added. Asking about a name that
/// is not in the graph throws `std::out_of_range`.
class DiGraph {
 public:
  DiGraph() = default;

  /// Each edge goes from its first name to its second.
  DiGraph(const std::vector<std::string>& nodes,
          const std::vector<std::pair<std::string, std::string>>& edges) {
    for (const auto& name : nodes) {
      add_node(name);
    }
    for (const auto& [from, to] : edges) {
      add_edge(from, to);
    }
  }

  /// Does nothing if the node is already there.
  void add_node(const std::string& name) {
    if (neighbours_.try_emplace(name).second) {
      nodes_.push_back(name);
    }
  }

  /// Adds either end that is missing. Does nothing if the edge is already there.
  void add_edge(const std::string& from, const std::string& to) {
    // Adding a node can move the strings of nodes(), and the arguments may be two of them.
    const auto [edge, is_new] = edges_.emplace(from, to);
    if (is_new) {
      add_node(edge->first);
      add_node(edge->second);
      neighbours_[edge->first].successors.push_back(edge->second);
      neighbours_[edge->second].predecessors.push_back(edge->first);
    }
  }

  bool has_node(const std::string& name) const { return neighbours_.contains(name); }

  bool has_edge(const std::string& from, const std::string& to) const {
    return edges_.contains({from, to});
  }

  const std::vector<std::string>& nodes() const { return nodes_; }

  /// The nodes that an edge from `name` leads to.
  const std::vector<std::string>& successors(const std::string& name) const {
    return neighbours_of(name).successors;
  }

  /// The nodes that have an edge to `name`.
  const std::vector<std::string>& predecessors(const std::string& name) const {
    return neighbours_of(name).predecessors;
  }

  /// Every node that can be reached from `source`, once, depth first. `source` itself comes first.
  std::vector<std::string> dfs_preorder_nodes(const std::string& source) const {
    std::vector<std::string> order;
    std::set<std::string> seen;
    std::vector<std::string> pending{source};
    while (!pending.empty()) {
      const std::string name = pending.back();
      pending.pop_back();
      if (seen.insert(name).second) {
        order.push_back(name);
        const auto& next = successors(name);
        pending.insert(pending.end(), next.rbegin(), next.rend());
      }
    }
    return order;
  }

 private:
  struct Neighbours {
    std::vector<std::string> successors;
    std::vector<std::string> predecessors;
  };

  const Neighbours& neighbours_of(const std::string& name) const {
    const auto found = neighbours_.find(name);
    if (found == neighbours_.end()) {
      throw std::out_of_range("the graph has no node named '" + name + "'");
    }
    return found->second;
  }

  std::vector<std::string> nodes_;
  std::set<std::pair<std::string, std::string>> edges_;
  std::map<std::string, Neighbours> neighbours_;
};
