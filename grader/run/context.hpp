#pragma once

#include <set>
#include <string>
#include <vector>

#include "grader/run/artifact.hpp"
#include "grader/run/stand_ins.hpp"
#include "grader/run/tools.hpp"

namespace grader {

/// A quick run of some of a part's checks, to see whether edited code is worth grading. It ends at
/// the first failure, and leaves later checks out of the outcomes. Nothing is built again to
/// confirm or explain a verdict. Not for marking.
struct Screening {
  std::set<const Step*> checks;          ///< If empty, all of them.
  std::vector<std::string> environment;  ///< Variables added to a compiled program's.
};

/// What one submission's checks are run with.
struct RunContext {
  Tools& tools;
  const Artifacts& artifacts;
  const RunEnvironment& run_environment = tools.run_environment();
  Recordings* recordings = nullptr;  ///< Set to record the reference's answers.
  const Screening* screening = nullptr;
  const Assignment& assignment = tools.assignment();

  const Artifact& artifact_of(const Part& part) const { return *artifacts.at(part.exercise); }

  /// Whether `step` is a check of `part`, and is not left out of this run.
  bool counts(const Step& step, const Part& part) const {
    return step.is_check_of(part) && !(tools.options().public_only && step.hidden) &&
           (screening == nullptr || screening->checks.empty() || screening->checks.contains(&step));
  }

  /// An outcome for each of the part's checks that counts, in order, with its attempt yet to be
  /// made.
  PartOutcomes checks_of(const Part& part) const {
    PartOutcomes outcomes{&part};
    for (const Case& each : assignment.cases) {
      for (const Step& step : each.steps) {
        if (counts(step, part)) {
          outcomes.checks.push_back({&each, &step, {.step = &step}});
        }
      }
    }
    return outcomes;
  }

  /// Whether this check's verdict means that the part's later checks are skipped.
  bool ends_part(const Step& check, Verdict verdict) const {
    if (screening != nullptr) {
      return verdict != Verdict::passed;
    }
    return tools.options().until_failure && check.weight != Decimal{} &&
           verdict != Verdict::passed && verdict != Verdict::pending;
  }
};

}  // namespace grader
