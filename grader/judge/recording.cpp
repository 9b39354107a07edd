#include "grader/judge/recording.hpp"

#include <set>

#include "grader/judge/part_run.hpp"
#include "grader/util/errors.hpp"

namespace grader {
namespace {

/// The steps with stand-ins that bear on a check which passed before and does not after.
std::set<const Step*> harmful_steps(const SubmissionOutcomes& before,
                                    const SubmissionOutcomes& after) {
  std::set<const Step*> harmful;
  for (std::size_t part = 0; part < before.parts.size(); ++part) {
    for (std::size_t check = 0; check < before.parts[part].checks.size(); ++check) {
      const Outcome& later = after.parts[part].checks[check];
      if (before.parts[part].checks[check].verdict() != Verdict::passed ||
          later.verdict() == Verdict::passed) {
        continue;
      }
      const auto& steps = later.where->steps;
      const auto position = static_cast<std::size_t>(later.check - steps.data());
      for (const std::size_t index : closure(*later.where, {position})) {
        if (!steps[index].stand_ins.empty()) {
          harmful.insert(&steps[index]);
        }
      }
    }
  }
  return harmful;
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
        change(step);
      }
    }
  };
  for_each_step([](Step& step) { step.stand_ins.clear(); });
  SubmissionOutcomes unaided = judge.judge(reference);

  Recordings recordings;
  judge.record(reference, recordings);
  for_each_step([&](Step& step) { step.stand_ins = recordings[&step]; });

  // Functions that share global state cannot be answered apart from each other.
  for (std::set<const Step*> harmful;
       !(harmful = harmful_steps(unaided, judge.judge(reference))).empty();) {
    for_each_step([&](Step& step) {
      if (harmful.contains(&step)) {
        step.stand_ins.clear();
      }
    });
  }
  return unaided;
}

}  // namespace grader
