#include "grader/judge/recording.hpp"

#include <algorithm>
#include <set>

#include "grader/assignment/showing.hpp"
#include "grader/judge/languages.hpp"
#include "grader/run/dependencies.hpp"
#include "grader/util/errors.hpp"

namespace grader {
namespace {

/// Collects the steps with stand-ins that a check needs, if it passed `before` but not `after`.
void add_harmful_steps(const SubmissionOutcomes& before, const SubmissionOutcomes& after,
                       std::set<const Step*>& harmful) {
  for (std::size_t part = 0; part < before.parts.size(); ++part) {
    for (std::size_t check = 0; check < before.parts[part].checks.size(); ++check) {
      const Outcome& later = after.parts[part].checks[check];
      if (before.parts[part].checks[check].verdict() != Verdict::passed ||
          later.verdict() == Verdict::passed) {
        continue;
      }
      const auto& steps = later.where->steps;
      for (const std::size_t index :
           closure(*later.where, {index_of(*later.where, *later.check)})) {
        if (!steps[index].stand_ins.empty()) {
          harmful.insert(&steps[index]);
        }
      }
    }
  }
}

/// Where only the reference shows that a function returns its answer, marks one of its public
/// checks as returning. The mark is used where the reference is absent, as in the students' pack.
void mark_returning(Assignment& assignment, const std::vector<SubmissionOutcomes>& reference) {
  std::set<const Step*> returned;
  std::set<const Step*> printed;
  for (const SubmissionOutcomes& version : reference) {
    for (const PartOutcomes& part : version.parts) {
      printed.insert(part.printing.as_answer.begin(), part.printing.as_answer.end());
      for (const Outcome& outcome : part.checks) {
        returned.insert(outcome.verdict() == Verdict::passed ? outcome.check : nullptr);
      }
    }
  }
  std::set<const Declaration*> settled;
  for (Case& each : assignment.cases) {
    for (Step& step : each.steps) {
      if (step.want.empty() || !returned.contains(&step) || printed.contains(&step)) {
        continue;
      }
      const Showing showing =
          showing_of(step, *assignment.find_exercise(assignment.find_part(step.part)->exercise));
      // A result that has no C++ type is declared as none. Every check of such a function needs the
      // mark.
      if (!showing.calls.empty() &&
          (showing.is_void() || (!step.hidden && settled.insert(showing.calls[0]).second)) &&
          !is_known_to_return(step, assignment)) {
        step.options.emplace_back(returns_option);
      }
    }
  }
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
  auto unaided = judge.judge_each(reference);
  mark_returning(assignment, unaided);

  Recordings recordings;
  judge.judge_each(reference, {}, &recordings);
  for_each_step([&](Step& step) { step.stand_ins = recordings[&step]; });

  // Stand-ins break functions that share global state. Remove those that make the reference fail.
  for (bool settled =
           std::ranges::all_of(recordings, [](const auto& each) { return each.second.empty(); });
       !settled;) {
    std::set<const Step*> harmful;
    const auto aided = judge.judge_each(reference);
    for (std::size_t version = 0; version < aided.size(); ++version) {
      add_harmful_steps(unaided[version], aided[version], harmful);
    }
    for_each_step([&](Step& step) {
      if (harmful.contains(&step)) {
        step.stand_ins.clear();
      }
    });
    settled = harmful.empty();
  }
  return reconcile(std::move(unaided));
}

}  // namespace grader
