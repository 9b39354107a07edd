#include "grader/tools/generate/checks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <tuple>

namespace grader::generate {
namespace {

using Role = inputs::Line::Role;

/// The checks of one call, which pass only together.
struct CheckGroup {
  std::vector<std::size_t> checks;  ///< Indices into the examples.
  std::string callee;
  std::string answer;
  std::size_t team = 0;  ///< Shared by the groups that are merged: the index of one of them.
};

/// The line's expected answer. Empty if code that does nothing would give it: no output, or an
/// unchanged argument.
std::string answer_of(const inputs::Line& line, const inputs::Script& script) {
  const std::string_view want = line.step.want;
  const auto is_given_in = [&](const inputs::Line& each) {
    return each.call == line.call &&
           each.step.source.find(want.substr(0, want.size() - 1)) != std::string::npos;
  };
  const bool is_echo = (want.starts_with('[') || want.starts_with('\'')) && want.size() > 3 &&
                       std::ranges::any_of(script, is_given_in);
  return is_echo ? "" : probing::doctest_output(line.step);
}

/// Whether the line earns marks. An empty output is checked only if a function shows nothing else.
bool is_check(const inputs::Line& line, const inputs::Script& script) {
  if (line.role == Role::action) {
    return !probing::doctest_output(line.step).empty() ||
           (line.call == 0 && &line == &script.back());
  }
  return line.role != Role::given;
}

void add_script(const inputs::Script& script, const Part& part,
                std::vector<GeneratedStep>& examples, std::vector<CheckGroup>& units) {
  std::vector<std::size_t> made;    // The last step that was not a check.
  std::vector<std::size_t> looked;  // The last check.
  std::optional<std::size_t> last_call;
  for (const inputs::Line& line : script) {
    const std::size_t index = examples.size();
    examples.push_back({line.step, line.tree, &line == script.data()});
    Step& step = examples.back().step;
    step.part = line.role == Role::given ? "" : part.name;
    step.is_check = is_check(line, script);
    step.needs = made;
    step.after = looked;
    if (!step.is_check) {
      made = {index};
      continue;
    }
    if (std::exchange(last_call, line.call) != line.call) {
      units.push_back({.callee = line.callee, .team = units.size()});
    } else if (line.role == Role::look) {
      step.needs.push_back(std::exchange(step.after, {}).front());
    }
    units.back().checks.push_back(index);
    // A property is always True, but no constant result achieves that, so give it a unique answer.
    units.back().answer +=
        line.role == Role::property ? std::to_string(index) : answer_of(line, script);
    looked = {index};
  }
}

/// Pairs each group that has a common answer with one that has a different answer, so that always
/// returning a constant passes neither.
void deny_constants(std::vector<CheckGroup>& units) {
  constexpr std::size_t common_percent = 12;
  std::map<std::string, std::size_t> calls;
  std::map<std::pair<std::string, std::string>, std::size_t> uses;
  for (const CheckGroup& unit : units) {
    ++calls[unit.callee];
    ++uses[{unit.callee, unit.answer}];
  }
  const auto is_common = [&](const CheckGroup& unit) {
    const std::size_t used = uses[{unit.callee, unit.answer}];
    return unit.answer.empty() || (used > 1 && used * 100 > calls[unit.callee] * common_percent);
  };
  std::vector<std::size_t> team_sizes(units.size(), 1);
  for (CheckGroup& unit : units) {
    if (!is_common(unit) || team_sizes[unit.team] > 1) {
      continue;
    }
    // If partners are scarce, neighbouring groups share one. A mistake on the smallest inputs then
    // fails one merged group, and not all of them.
    const std::size_t same = uses[{unit.callee, unit.answer}];
    const std::size_t share =
        (calls[unit.callee] - 1) / std::max<std::size_t>(1, calls[unit.callee] - same);
    const auto rank = [&](const CheckGroup& other) {
      const bool is_useless = other.callee != unit.callee || other.answer == unit.answer;
      return std::tuple(is_useless, (team_sizes[other.team] - 1) / std::max<std::size_t>(1, share),
                        !is_common(other));
    };
    if (const CheckGroup& partner = *std::ranges::min_element(units, {}, rank);
        !get<0>(rank(partner))) {
      unit.team = partner.team;
      ++team_sizes[unit.team];
    }
  }
}

}  // namespace

std::vector<GeneratedStep> examples_of(const Case& imports, const Scripts& scripts,
                                       const Part& part) {
  std::vector<GeneratedStep> examples;
  for (const Step& step : imports.steps) {
    examples.push_back({step, "[]"});
  }
  std::vector<CheckGroup> units;
  for (const inputs::Script& script : scripts) {
    add_script(script, part, examples, units);
  }
  deny_constants(units);

  std::map<std::size_t, std::vector<std::size_t>> teams;
  for (const CheckGroup& unit : units) {
    teams[unit.team].insert(teams[unit.team].end(), unit.checks.begin(), unit.checks.end());
  }
  std::size_t groups = 0;
  for (const auto& [team, checks] : teams) {
    const std::string group = checks.size() > 1 ? fmt::format("generated-{}", ++groups) : "";
    for (const std::size_t index : checks) {
      examples[index].step.group = group;
    }
  }
  return examples;
}

}  // namespace grader::generate
