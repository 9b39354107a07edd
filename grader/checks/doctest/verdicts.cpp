#include "grader/checks/doctest/verdicts.hpp"

#include <algorithm>

#include "grader/checks/doctest/modules.hpp"
#include "grader/run/dependencies.hpp"

namespace grader::python {
namespace {

/// An exercise that the step calls without a stand-in and that is not in Python, or null.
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

/// Traces a NameError back to an earlier failed step of no part, such as an import that hung, which
/// explains more. Returns `failure` itself if there is no such step.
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
    // A wrong answer from another part still leaves usable values. A step of no part, such as an
    // import, matters only if the check itself fails.
    if (step.part == part.name || (failure->stopped && !step.part.empty())) {
      return lost_import(where, *failure, failed);
    }
  }
  // If every call to the part's own code failed, the check has tested only stand-ins.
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
