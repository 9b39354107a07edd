#include <algorithm>
#include <set>

#include "grader/inputs/recover.hpp"
#include "grader/loading/corrections.hpp"

namespace grader {
namespace {

/// Groups a generated case's steps by input. A step that depends on no other starts a new input.
std::vector<std::vector<Step*>> steps_by_input(Case& generated) {
  std::vector<std::vector<Step*>> by_input;
  for (Step& step : generated.steps) {
    if (by_input.empty() || (step.needs.empty() && step.after.empty())) {
      by_input.emplace_back();
    }
    by_input.back().push_back(&step);
  }
  return by_input;
}

bool is_allowed(const std::vector<Step*>& steps, const inputs::Space& space) {
  const auto found = inputs::inputs_in({steps.begin(), steps.end()}, space, inputs::Guesses::none);
  // The longest sample is the input. The others are objects that are passed to it as arguments.
  const auto input = std::ranges::max_element(
      found, {}, [](const inputs::Sample& each) { return inputs::spell(each).size(); });
  return input == found.end() || (inputs::is_admissible(*input) && !inputs::find_breach(*input));
}

bool drop_disallowed_in(Case& generated, const inputs::Space& space) {
  std::set<std::string> groups;
  for (const std::vector<Step*>& steps : steps_by_input(generated)) {
    if (!is_allowed(steps, space)) {
      for (Step* step : steps) {
        groups.insert(step->group);
        step->make_blank();
      }
    }
  }
  // Stop scoring a group that lost an input: returning a constant might pass all that is left.
  for (Step& step : generated.steps) {
    if (!step.group.empty() && groups.contains(step.group)) {
      step.is_check = false;
      step.group.clear();
    }
  }
  return !groups.empty();
}

}  // namespace

bool drop_disallowed_inputs(const Part& part, Assignment& assignment) {
  bool has_dropped = false;
  for (Case& each : assignment.cases) {
    if (each.is_generated && std::ranges::count(each.steps, part.name, &Step::part) > 0) {
      has_dropped |= drop_disallowed_in(each, inputs::Space(assignment, part));
    }
  }
  return has_dropped;
}

void cap_generated_weight(const Part& part, std::vector<Case>& cases) {
  std::vector<Step*> generated;
  steps::Int generated_weight = 0;
  steps::Int portable = 0;
  steps::Int in_all = 0;
  for (Case& each : cases) {
    for (Step& step : each.steps) {
      if (!each.is_generated) {
        portable += step.checks(part) ? step.weight.millionths : 0;
        in_all += step.is_check_of(part) ? step.weight.millionths : 0;
      } else if (step.checks(part)) {
        generated.push_back(&step);
        generated_weight += step.weight.millionths;
      }
    }
  }
  const steps::Int written = portable > 0 ? portable : in_all;
  if (written > 0 && generated_weight > written) {
    for (Step* step : generated) {
      std::int64_t& weight = step->weight.millionths;
      weight =
          std::max<std::int64_t>(1, static_cast<std::int64_t>(weight * written / generated_weight));
    }
  }
}

}  // namespace grader
