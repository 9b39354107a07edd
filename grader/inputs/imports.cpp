#include <fmt/format.h>

#include <algorithm>

#include "grader/inputs/script.hpp"
#include "grader/util/text.hpp"

namespace grader::inputs {
namespace {

/// The module from which the written checks import a given class. If they do not import it, the
/// module with the same name as the exercise's first given header.
std::string module_of(const std::string& name, const Space& space) {
  for (const Case& each : space.assignment.cases) {
    for (const Step& step : each.steps) {
      std::string source = step.source;
      std::ranges::replace(source, ',', ' ');
      const auto words = split(source, ' ');
      if (!each.is_generated && words.size() > 3 && words[0] == "from" &&
          std::find(words.begin() + 3, words.end(), name) != words.end()) {
        return std::string(words[1]);
      }
    }
  }
  const auto& headers = space.exercise.given_headers;
  return headers.empty() ? space.exercise.name
                         : std::filesystem::path(headers.front()).stem().string();
}

struct Needs {
  std::map<std::string, std::set<std::string>> names;  ///< The names to import, by module.
  bool has_graphs = false;
};

void gather(const ValueSpace& shape, const Space& space, Needs& needs) {
  needs.has_graphs |= shape.kind == ValueSpace::Kind::graph;
  if (const Declaration* declared = shape.declared) {
    const std::string& name = declared->subject();
    needs.names[declared->given ? module_of(name, space) : space.exercise.name].insert(name);
    if (shape.may_be_endless()) {
      needs.names["itertools"].insert("islice");
    }
  }
  for (const ValueSpace& part : shape.parts) {
    gather(part, space, needs);
  }
}

}  // namespace

Case imports_of(const Space& space) {
  Needs needs;
  for (const ValueSpace& entry : space.entries()) {
    gather(entry, space, needs);
  }
  Case opening;
  const auto add = [&](const std::string& source) {
    opening.steps.push_back({.source = source, .code = steps::Code()});
  };
  if (needs.has_graphs) {
    add("import networkx as nx");
  }
  for (const auto& [module, names] : needs.names) {
    if (module == space.exercise.name && !is_identifier(module)) {
      opening.modules = {module};
    } else {
      add(fmt::format("from {} import {}", module, join({names.begin(), names.end()}, ", ")));
    }
  }
  return opening;
}

}  // namespace grader::inputs
