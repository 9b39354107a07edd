#include "grader/checks/doctest/verdicts.hpp"

#include <algorithm>

#include "grader/checks/doctest/modules.hpp"
#include "grader/run/dependencies.hpp"

namespace grader::python {
namespace {

/// An exercise that the step calls, with no stand-in, and that was handed in as something else.
const Artifact* in_other_language(const Artifacts& artifacts, const Step& step) {
  for (const auto& callee : step.code ? step.code->callees : std::vector<steps::Callee>()) {
    const auto found = artifacts.find(callee.exercise);
    if (found != artifacts.end() && !is_module(*found->second) && !found->second->failure &&
        std::ranges::count(step.stand_ins, callee.name, &StandIn::function) == 0) {
      return found->second.get();
    }
  }
  return nullptr;
}

/// If a name is unknown after a step of no part has failed, as an import that hangs does, that step
/// says more.
const Attempt& lost_import(const Case& where, const Attempt& failure,
                           const std::map<const Step*, Attempt>& failed) {
  if (failure.cause() != Cause::failed_example ||
      !failure.stopped->blanks.at("error").starts_with("NameError")) {
    return failure;
  }
  for (const Step* step = where.steps.data(); step != failure.step; ++step) {
    const auto found = failed.find(step);
    if (step->part.empty() && found != failed.end() && found->second.stopped &&
        found->second.cause() != Cause::failed_example) {
      return found->second;
    }
  }
  return failure;
}

}  // namespace

Attempt deciding_attempt(const Artifacts& artifacts, const Case& where, std::size_t check,
                         const Part& part, const std::map<const Step*, Attempt>& failed) {
  const auto failure_at = [&](std::size_t index) {
    const auto found = failed.find(&where.steps[index]);
    return found == failed.end() ? nullptr : &found->second;
  };
  for (const std::size_t index : inputs_of(where, check)) {
    const Step& step = where.steps[index];
    const Attempt* failure = failure_at(index);
    if (failure == nullptr) {
      continue;
    }
    if (const Artifact* other = in_other_language(artifacts, step)) {
      Attempt undecided{.step = &step};
      undecided.stop(mixed_languages(*other));
      return undecided;
    }
    // Another part's wrong answer still leaves values that can be used. A step of no part, such as
    // an import, matters only through the check's own failure.
    if (step.part == part.name || (failure->stopped && !step.part.empty())) {
      return lost_import(where, *failure, failed);
    }
  }
  // If the part's code has failed wherever it was called, only stand-ins were left to test.
  const Indices own = own_calls(where, check, part);
  const auto was_stopped = [&](std::size_t index) {
    return failure_at(index) != nullptr && failure_at(index)->stopped;
  };
  if (!own.empty() && std::ranges::all_of(own, was_stopped)) {
    return *failure_at(*own.begin());
  }
  return {.step = &where.steps[check]};
}

}  // namespace grader::python
