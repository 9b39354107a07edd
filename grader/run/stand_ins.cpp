#include "grader/run/stand_ins.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "grader/steps/value_json.hpp"

namespace grader {
namespace {

/// The value as JSON. Nothing if it holds an object or an iterator, which exist only in a process.
std::optional<nlohmann::json> plain(const steps::Value& value) {
  try {
    return steps::to_json(value);
  } catch (const steps::Raised&) {
    return std::nullopt;
  }
}

/// Tries both JSON and equality: equal sets may differ in JSON, and a NaN never equals itself.
bool same_data(const steps::Value& recorded, const steps::Value& given) {
  const auto spelling = plain(given);
  return spelling && (spelling == plain(recorded) || steps::equal(recorded, given));
}

Answer copy_of(Answer answer) {
  answer.result = steps::deep_copy(answer.result);
  for (auto& change : answer.changed) {
    change.value = steps::deep_copy(change.value);
  }
  return answer;
}

}  // namespace

StandIns::StandIns(const Assignment& assignment, const Part& part, Recordings* recordings)
    : assignment_(assignment), part_(part), recordings_(recordings) {}

void StandIns::begin_step(const Step& step) {
  step_ = &step;
  used_.clear();
}

bool StandIns::applies_to(const steps::Callee& callee) const {
  const auto owns = [&](const Part& part) {
    return part.exercise == callee.exercise && part.owns(callee.name);
  };
  return !owns(part_) && std::ranges::any_of(assignment_.parts, owns);
}

std::vector<const Declaration*> StandIns::declarations() const {
  std::vector<const Declaration*> found;
  for (const Exercise& exercise : assignment_.exercises) {
    for (const Declaration& declared : exercise.interface) {
      if (declared.owner.empty() && applies_to({exercise.name, declared.name})) {
        found.push_back(&declared);
      }
    }
  }
  return found;
}

std::vector<std::string> StandIns::functions() const {
  std::vector<std::string> names;
  for (const Declaration* declared : declarations()) {
    if (!part_.owns(declared->name)) {  // Another exercise may use the same name.
      names.push_back(declared->name);
    }
  }
  return names;
}

const Declaration* StandIns::declaration_of(const std::string& function) const {
  const auto all = declarations();
  const auto found = std::ranges::find(all, function, &Declaration::name);
  return found == all.end() ? nullptr : *found;
}

bool StandIns::bear_on(const Step& step) const {
  return std::ranges::any_of(functions(), [&](const std::string& name) {
    return is_recording() ? step.source.find(name) != std::string::npos
                          : std::ranges::count(step.stand_ins, name, &StandIn::function) > 0;
  });
}

bool StandIns::is_anothers_error(const Step& step) const {
  return !step.raises.empty() && step.part != part_.name && step.code &&
         !step.code->callees.empty() &&
         std::ranges::all_of(step.code->callees,
                             [&](const auto& each) { return applies_to(each); });
}

std::optional<Answer> StandIns::find(const std::string& function, const steps::Values& arguments) {
  const auto& known = is_recording() ? (*recordings_)[step_] : step_->stand_ins;
  for (std::size_t i = 0; i < known.size(); ++i) {
    if (!used_.contains(i) && known[i].function == function &&
        std::ranges::equal(known[i].arguments, arguments, same_data)) {
      used_.insert(i);
      return copy_of(known[i].answer);
    }
  }
  return std::nullopt;
}

void StandIns::record(const Declaration& function, const steps::Values& arguments,
                      const Answer& answer) {
  // A call that gives nothing back exists for its effect on globals, so it must really be made.
  const bool gives_nothing = answer.result.is<steps::None>() && answer.changed.empty() &&
                             answer.printed.empty() &&
                             std::ranges::none_of(function.parameters, &Parameter::inout);
  const steps::Value all = steps::make_list(arguments);
  if (!gives_nothing && plain(answer.result) && plain(all)) {
    auto& known = (*recordings_)[step_];
    used_.insert(known.size());
    known.push_back({function.name, *steps::deep_copy(all).as<steps::List>(), copy_of(answer)});
  }
}

}  // namespace grader
