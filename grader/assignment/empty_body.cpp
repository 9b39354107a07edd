#include "grader/assignment/empty_body.hpp"

#include <algorithm>

#include "grader/steps/evaluator.hpp"

namespace grader {
namespace {

class EmptyObject : public steps::Object {
 public:
  explicit EmptyObject(std::string name) : name_(std::move(name)) {}

  std::string class_name() const override { return name_; }
  bool is_instance(const std::string& other) const override { return other == name_; }
  bool has_method(const std::string& /*name*/) const override { return true; }
  steps::Value call_method(const std::string& /*name*/, steps::Values /*args*/) override {
    return {};
  }
  steps::Value get_attribute(const std::string& /*name*/) override { return {}; }
  void set_attribute(const std::string& /*name*/, steps::Value /*value*/) override {}

 private:
  std::string name_;
};

/// A program with empty bodies. As for a student, other parts' functions answer from stand-ins.
class EmptyProgram : public steps::Host {
 public:
  EmptyProgram(const Part& part, const Exercise& exercise) : part_(part), exercise_(exercise) {}

  const Step* step = nullptr;

  steps::Value call(const steps::Callee& callee, steps::Values args) override {
    if (const auto result = stand_in_result(*step, part_, callee.name, args)) {
      return *result;
    }
    const bool is_class =
        exercise_.declares(callee.name) && exercise_.signatures(callee.name).empty();
    return is_class ? steps::ObjectPtr(std::make_shared<EmptyObject>(callee.name)) : steps::Value();
  }

 private:
  const Part& part_;
  const Exercise& exercise_;
};

bool passes_as_code(const Step& step, const Part& part, steps::Evaluator& evaluator) {
  try {
    evaluator.run(*step.code);
    return step.raises.empty() &&
           steps::matches(evaluator.transcript(), step.want,
                          steps::MatchOptions::named(step.options), part.tolerance);
  } catch (const steps::Raised&) {
    return false;
  } catch (const steps::Exhausted&) {
    return false;
  }
}

/// Searches the step's source text, since a Python-only step has no code to evaluate.
bool mentions_part(const Step& step, const Part& part, const std::string& followed_by) {
  const auto is_in_source = [&](const std::string& name) {
    return step.source.find(name + followed_by) != std::string::npos;
  };
  return is_in_source(part.name) || std::ranges::any_of(part.covers, is_in_source);
}

}  // namespace

std::set<const Step*> steps_passed_by_empty_bodies(const Case& where, const Part& part,
                                                   const Exercise& exercise) {
  constexpr std::size_t fuel = 200'000;
  EmptyProgram program(part, exercise);
  steps::Evaluator evaluator(program, part.tolerance, fuel);
  std::set<const Step*> passed;
  std::vector<bool> rests_on_call;
  const auto any_call = [&](const std::vector<std::size_t>& earlier) {
    return std::ranges::any_of(earlier, [&](std::size_t index) { return rests_on_call[index]; });
  };
  for (const Step& step : where.steps) {
    program.step = &step;
    rests_on_call.push_back(mentions_part(step, part, "(") || any_call(step.needs) ||
                            any_call(step.after));
    // A True/False example that names the function but never calls it inspects its source text.
    const bool is_about_text = !rests_on_call.back() && mentions_part(step, part, "") &&
                               (step.want == "True\n" || step.want == "False\n");
    const bool is_silent_call =
        step.want.empty() && step.raises.empty() && step.source.starts_with(part.name + "(");
    if (step.code ? passes_as_code(step, part, evaluator) : is_about_text || is_silent_call) {
      passed.insert(&step);
    }
  }
  return passed;
}

void mark_checks_passed_by_empty_bodies(Assignment& assignment) {
  for (const Part& part : assignment.parts) {
    const Exercise& exercise = assignment.exercise_of(part);
    const auto is_own = [&](const Step& step) { return step.is_check_of(part); };
    for (Case& each : assignment.cases) {
      if (!exercise.has_interface() || std::ranges::none_of(each.steps, is_own)) {
        continue;
      }
      const auto passed = steps_passed_by_empty_bodies(each, part, exercise);
      for (Step& step : each.steps) {
        step.passes_when_empty |= is_own(step) && passed.contains(&step);
      }
    }
  }
}

}  // namespace grader
