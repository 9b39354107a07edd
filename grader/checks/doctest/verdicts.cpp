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
const Attempt& lost_import(const Case& where, const Attempt& failure, const Sequence& sequence) {
  if (failure.cause() != Cause::failed_example ||
      !failure.stopped->blanks.at("error").starts_with("NameError")) {
    return failure;
  }
  for (const Step* step = where.steps.data(); step != failure.step; ++step) {
    const Attempt* earlier = sequence.failure_of(*step);
    if (step->part.empty() && earlier != nullptr && earlier->stopped &&
        earlier->cause() != Cause::failed_example) {
      return *earlier;
    }
  }
  return failure;
}

}  // namespace

Attempt deciding_attempt(const Artifacts& artifacts, const Case& where, std::size_t check,
                         const Part& part, const Sequence& sequence) {
  for (const std::size_t index : inputs_of(where, check)) {
    const Step& step = where.steps[index];
    const Attempt* failure = sequence.failure_of(step);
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
      return lost_import(where, *failure, sequence);
    }
  }
  const Attempt* own = sequence.failure_of_own_calls(where, check, part);
  return own != nullptr ? *own : Attempt{.step = &where.steps[check]};
}

}  // namespace grader::python
