#include "grader/run/dependencies.hpp"

#include <algorithm>

namespace grader {

std::size_t index_of(const Case& where, const Step& step) {
  return static_cast<std::size_t>(&step - where.steps.data());
}

Indices closure(const Case& of, Indices wanted) {
  // A step depends only on earlier steps, so a backward walk also visits each step that it adds.
  for (auto at = wanted.end(); at != wanted.begin();) {
    const Step& step = of.steps[*--at];
    wanted.insert(step.needs.begin(), step.needs.end());
    wanted.insert(step.after.begin(), step.after.end());
  }
  return wanted;
}

Indices inputs_of(const Case& of, std::size_t step) {
  Indices found{step};
  for (auto at = found.end(); at != found.begin();) {
    const auto& needs = of.steps[*--at].needs;
    found.insert(needs.begin(), needs.end());
  }
  return found;
}

Indices steps_to_run(const Case& of, const Indices& checks, const Part& part) {
  Indices wanted = checks;
  for (std::size_t index = 0; !checks.empty() && index < *checks.rbegin(); ++index) {
    if (of.steps[index].part == part.name && !of.steps[index].is_check) {
      wanted.insert(index);
    }
  }
  return closure(of, wanted);
}

Indices own_calls(const Case& of, std::size_t check, const Part& part) {
  const auto is_own = [&](const steps::Callee& callee) {
    return callee.exercise == part.exercise && part.owns(callee.name);
  };
  Indices found = closure(of, {check});
  std::erase_if(found, [&](std::size_t index) {
    const Step& step = of.steps[index];
    const auto is_mentioned = [&](const std::string& name) {
      return step.source.find(name) != std::string::npos;
    };
    return step.code ? std::ranges::none_of(step.code->callees, is_own)
                     : std::ranges::none_of(part.covers, is_mentioned);
  });
  return found;
}

}  // namespace grader
