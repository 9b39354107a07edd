#include "grader/checks/calls/part_run.hpp"

#include <memory>

#include "grader/checks/calls/call_session.hpp"
#include "grader/run/dependencies.hpp"
#include "grader/run/hints.hpp"
#include "grader/run/sequence.hpp"
#include "grader/util/errors.hpp"

namespace grader {
namespace {

/// The evidence for rules that the build alone provides, before anything runs.
Evidence evidence_from_build(const Artifact& artifact) {
  Evidence evidence{.language = artifact.language.value_or(Language())};
  if (const CallServer* program = as_call_server(artifact)) {
    evidence.is_from_source = program->origin == CodeOrigin::built;
    evidence.unobservable = program->build.trace.unobservable;
    evidence.bases = {program->build.bases.begin(), program->build.bases.end()};
  }
  return evidence;
}

/// What all of a part's cases share.
struct PartState {
  const RunContext& context;
  const Part& part;
  Evidence evidence;
  TimeoutBudget timeouts;
  bool is_over = false;
};

/// Some of one case's steps, run in order.
class CaseRun {
 public:
  CaseRun(PartState& state, const Case& steps, StandIns* stand_ins)
      : state_(state),
        case_(steps),
        stand_ins_(stand_ins),
        sequence_(state.context.tools.gate(), [this] {
          return std::make_unique<CallSession>(state_.context.artifacts,
                                               state_.context.run_environment, state_.part,
                                               stand_ins_, &state_.evidence);
        }) {}

  /// Returns the attempt that decides each check, by the check's index.
  std::map<std::size_t, Attempt> run(const Indices& checks, std::size_t checks_before) {
    std::map<std::size_t, Attempt> decided;
    for (const std::size_t index : steps_to_run(case_, checks, state_.part)) {
      const Step& step = case_.steps[index];
      if (state_.is_over || !step.code ||
          (stand_ins_ != nullptr && stand_ins_->is_anothers_error(step))) {
        continue;
      }
      state_.evidence.now = {&step, checks_before + decided.size()};
      const Attempt attempt = decide(index);
      // Another part's wrong answer does not block later steps, as its values are still usable.
      if (attempt.verdict != Verdict::passed &&
          (attempt.stopped || attempt.step != &step || step.part == state_.part.name)) {
        sequence_.failed().emplace(&step, attempt);
      }
      if (checks.contains(index)) {
        decided.emplace(index, attempt);
        state_.is_over = state_.context.ends_part(step, attempt.verdict);
      }
    }
    // The case's last check also fails if destroying the objects fails.
    if (const auto last = decided.rbegin();
        last != decided.rend() && last->second.verdict == Verdict::passed) {
      if (const auto failure = sequence_.destroy_objects(state_.timeouts)) {
        last->second.stop(*failure);
      }
    }
    return decided;
  }

 private:
  std::optional<Attempt> obstacle(std::size_t index) {
    const Step& step = case_.steps[index];
    for (const std::size_t needed : step.needs) {
      if (const Attempt* failure = sequence_.failure_of(case_.steps[needed])) {
        return *failure;
      }
    }
    const Attempt* own = step.checks(state_.part)
                             ? sequence_.failure_of_own_calls(case_, index, state_.part)
                             : nullptr;
    return own != nullptr ? std::optional(*own) : std::nullopt;
  }

  Attempt decide(std::size_t index) {
    const Step& step = case_.steps[index];
    try {
      return sequence_.run(case_, step, state_.timeouts, [&] { return obstacle(index); });
    } catch (const Misfit& misfit) {
      throw InputError(case_.source, step.line, misfit.message + "; see assignment.json");
    }
  }

  PartState& state_;
  const Case& case_;
  StandIns* stand_ins_;
  Sequence sequence_;
};

}  // namespace

PartOutcomes run_part(const RunContext& context, const Part& part) {
  const Artifact& artifact = context.artifact_of(part);
  const Exercise& exercise = *artifact.exercise;
  PartState state{context, part, evidence_from_build(artifact)};
  StandIns stand_ins(context.assignment, part, context.recordings);
  PartOutcomes outcomes{&part};
  for (const Case& each : context.assignment.cases) {
    Indices own;
    Indices tagged;
    for (std::size_t index = 0; index < each.steps.size(); ++index) {
      if (context.counts(each.steps[index], part) && each.steps[index].code) {
        // A check with no call to the part's own code (it was tagged) runs without stand-ins.
        (own_calls(each, index, part).empty() ? tagged : own).insert(index);
      }
    }
    auto decided = CaseRun(state, each, &stand_ins).run(own, outcomes.checks.size());
    decided.merge(CaseRun(state, each, nullptr).run(tagged, outcomes.checks.size()));
    for (auto& [index, attempt] : decided) {
      outcomes.checks.push_back({&each, &each.steps[index], std::move(attempt)});
    }
  }
  outcomes.hit_limit = state.timeouts.has_overrun();
  outcomes.findings = judge_rules(outcomes, exercise, state.evidence);
  add_hints(outcomes, exercise, state.evidence);
  outcomes.printing = state.evidence.printing;
  return outcomes;
}

}  // namespace grader
