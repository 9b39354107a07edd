#include <algorithm>
#include <map>

#include "grader/assignment/empty_body.hpp"
#include "grader/loading/corrections.hpp"
#include "grader/steps/source.hpp"

namespace grader {
namespace {

/// The first release took the ``` that closes a docstring's code block for expected output.
void drop_closing_fence(std::string& expected) {
  const std::size_t fence = expected.find("```");
  if (fence != std::string::npos && fence == expected.rfind("```") &&
      (fence == 0 || expected[fence - 1] == '\n')) {
    expected.erase(fence);
  }
}

/// A variable that a step passes to a function.
struct PassedVariable {
  std::size_t step;
  Parameter* parameter;
};
using PassedVariables = std::map<std::string, PassedVariable>;

void note_passed_variables(const Step& step, std::size_t index, Assignment& assignment,
                           PassedVariables& passed) {
  namespace tree = steps::tree;
  if (step.code->callees.empty() || step.code->statements.size() != 1) {
    return;
  }
  const auto* shown = std::get_if<tree::Show>(&step.code->statements[0]->form);
  const auto* assigned = std::get_if<tree::Assign>(&step.code->statements[0]->form);
  if (shown == nullptr && assigned == nullptr) {
    return;
  }
  const auto* call = std::get_if<tree::Call>(&(shown ? shown->value : assigned->value)->form);
  const steps::Callee& callee = step.code->callees.front();
  const auto exercise = std::ranges::find(assignment.exercises, callee.exercise, &Exercise::name);
  if (call == nullptr || exercise == assignment.exercises.end()) {
    return;
  }
  const auto& arguments = call->arguments.positional;
  for (Declaration& declared : exercise->interface) {
    const bool fits =
        declared.full_name() == callee.name && declared.parameters.size() == arguments.size();
    for (std::size_t i = 0; fits && i < arguments.size(); ++i) {
      if (const auto* variable = std::get_if<tree::Name>(&arguments[i]->form)) {
        passed[variable->name] = {index, &declared.parameters[i]};
      }
    }
  }
}

/// The first release did not count as checks the examples that show a changed number or string.
void check_reference_parameters(Case& where, Assignment& assignment) {
  PassedVariables passed;
  std::optional<std::set<const Step*>> true_without_calls;
  for (std::size_t index = 0; index < where.steps.size(); ++index) {
    Step& step = where.steps[index];
    if (!step.code) {
      continue;
    }
    note_passed_variables(step, index, assignment, passed);
    if (!step.part.empty() || step.want.empty() || !step.code->callees.empty()) {
      continue;
    }
    std::set<std::string> names;
    try {
      names = steps::free_names(step.source.substr(0, step.source.find('#')));
    } catch (const std::invalid_argument&) {
      continue;
    }
    for (const std::string& name : names) {
      const auto found = passed.find(name);
      const Part* part = found == passed.end() || !found->second.parameter->type.is_immutable()
                             ? nullptr
                             : assignment.find_part(where.steps[found->second.step].part);
      if (part == nullptr) {
        continue;
      }
      if (!true_without_calls) {
        true_without_calls =
            steps_passed_by_empty_bodies(where, *part, assignment.exercise_of(*part));
      }
      if (!true_without_calls->contains(&step)) {
        found->second.parameter->inout = true;
        step.part = part->name;
        step.is_check = true;
        step.hidden = where.steps[found->second.step].hidden;
        step.needs.push_back(found->second.step);
      }
    }
  }
}

/// Blanks two kinds of wrong answer that the first release generated: `<C object>` for an object,
/// and the initial value of a reference parameter in place of its final value.
void drop_false_answers(Case& where, const Part& part, const Exercise& exercise) {
  const bool has_references = std::ranges::any_of(exercise.interface, [&](const Declaration& each) {
    return part.owns(each.subject()) && std::ranges::any_of(each.parameters, [](const auto& one) {
             return one.inout && one.type.is_immutable();
           });
  });
  const auto unchanged = has_references ? steps_passed_by_empty_bodies(where, part, exercise)
                                        : std::set<const Step*>();
  std::set<std::string> seen_changed;
  for (const Step& step : where.steps) {
    if (!unchanged.contains(&step)) {
      seen_changed.insert(step.source);
    }
  }
  for (Step& step : where.steps) {
    const bool shows_variable = is_identifier(step.source) || step.source.starts_with("round(");
    const bool is_first_value = shows_variable && !seen_changed.contains(step.source);
    if (is_first_value || step.want.find(" object>") != std::string::npos) {
      step.make_blank();
    }
  }
}

}  // namespace

void migrate_cases(Assignment& assignment) {
  for (Case& each : assignment.cases) {
    for (Step& step : each.steps) {
      if (each.is_docstring) {
        drop_closing_fence(step.want);
      }
    }
    if (!each.is_generated) {
      check_reference_parameters(each, assignment);
    } else if (const auto check = std::ranges::find_if(each.steps, &Step::is_check);
               check != each.steps.end()) {
      const Part& part = *assignment.find_part(check->part);
      drop_false_answers(each, part, assignment.exercise_of(part));
    }
  }
}

}  // namespace grader
