#pragma once

#include "grader/judge/outcome.hpp"
#include "grader/judge/program.hpp"
#include "grader/judge/stand_ins.hpp"
#include "grader/util/gate.hpp"

namespace grader {

/// One submission on its way through an assignment's cases.
struct RunContext {
  const Assignment& assignment;
  const Programs& programs;
  const RunEnvironment& run_environment;
  Gate& gate;
  bool public_only = false;
  Recordings* recordings = nullptr;  ///< Set to record the reference's answers.
  bool until_failure = false;        ///< Leave out the checks after the first that loses marks.

  bool counts(const Step& step, const Part& part, Language language) const {
    return step.checks(part, language) && !(public_only && step.hidden);
  }
};

/// Runs one part's checks, and the steps that they depend on, apart from every other part. For
/// executables, which the judge calls as it evaluates each step.
PartOutcomes run_part(const RunContext& context, const Part& part);

}  // namespace grader
