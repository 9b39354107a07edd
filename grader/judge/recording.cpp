#include "grader/judge/recording.hpp"

#include <set>

#include "grader/util/errors.hpp"

namespace grader {
namespace {

std::set<const Case*> cases_that_got_worse(const SubmissionOutcomes& before,
                                           const SubmissionOutcomes& after) {
  std::set<const Case*> cases;
  for (std::size_t part = 0; part < before.parts.size(); ++part) {
    for (std::size_t check = 0; check < before.parts[part].checks.size(); ++check) {
      const Outcome& later = after.parts[part].checks[check];
      if (before.parts[part].checks[check].verdict() == Verdict::passed &&
          later.verdict() != Verdict::passed) {
        cases.insert(later.where);
      }
    }
  }
  return cases;
}

}  // namespace

Submission reference_of(const Assignment& assignment) {
  if (!fs::is_directory(assignment.reference.value())) {
    throw InputError(assignment.folder / "assignment.json",
                     "the reference, " + assignment.reference->string() + ", is not a folder");
  }
  return {.id = "reference", .folder = *assignment.reference};
}

SubmissionOutcomes record_stand_ins(Assignment& assignment, const Judge::Options& options) {
  const Submission reference = reference_of(assignment);
  Judge judge(assignment, options);
  const auto for_each_step = [&](const auto& change) {
    for (Case& each : assignment.cases) {
      for (Step& step : each.steps) {
        change(each, step);
      }
    }
  };
  for_each_step([](const Case&, Step& step) { step.stand_ins.clear(); });
  SubmissionOutcomes unaided = judge.judge(reference);

  Recordings recordings;
  judge.record(reference, recordings);
  for_each_step([&](const Case&, Step& step) { step.stand_ins = recordings[&step]; });

  // Functions that share global state cannot be answered apart from each other.
  const auto entangled = cases_that_got_worse(unaided, judge.judge(reference));
  for_each_step([&](const Case& each, Step& step) {
    if (entangled.contains(&each)) {
      step.stand_ins.clear();
    }
  });
  return unaided;
}

}  // namespace grader
