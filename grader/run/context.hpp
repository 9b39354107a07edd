#pragma once

#include "grader/run/artifact.hpp"
#include "grader/run/stand_ins.hpp"
#include "grader/run/tools.hpp"

namespace grader {

/// What one submission's checks are run with.
struct RunContext {
  Tools& tools;
  const Artifacts& artifacts;
  const RunEnvironment& run_environment = tools.run_environment();
  Recordings* recordings = nullptr;  ///< Set to record the reference's answers.
  const Assignment& assignment = tools.assignment();

  const Artifact& artifact_of(const Part& part) const { return *artifacts.at(part.exercise); }

  /// Whether `step` is a check of `part`, and is not left out for being hidden.
  bool counts(const Step& step, const Part& part) const {
    return step.is_check_of(part) && !(tools.options().public_only && step.hidden);
  }

  /// Whether this check's verdict means that the part's later checks are skipped (`until_failure`).
  bool ends_part(const Step& check, Verdict verdict) const {
    return tools.options().until_failure && check.weight != Decimal{} &&
           verdict != Verdict::passed && verdict != Verdict::pending;
  }
};

}  // namespace grader
