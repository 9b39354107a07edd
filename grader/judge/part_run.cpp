#include "grader/judge/part_run.hpp"

#include <algorithm>
#include <set>

#include "grader/judge/evidence.hpp"
#include "grader/judge/session.hpp"

namespace grader {
namespace {

/// A part may hit limits this often, a step that is tried twice counting twice. It is a count and
/// not a time, and all limits count alike, so that neither the machine's load nor which limit comes
/// first decides which checks run. At the default limit it comes to at most 9 seconds.
constexpr int max_overruns = 5;

using Indices = std::set<std::size_t>;

/// The steps, and all that they depend on.
Indices closure(const Case& of, Indices wanted) {
  // Dependencies come earlier, so going backwards meets each one that is added.
  for (auto at = wanted.end(); at != wanted.begin();) {
    const Step& step = of.steps[*--at];
    wanted.insert(step.needs.begin(), step.needs.end());
    wanted.insert(step.after.begin(), step.after.end());
  }
  return wanted;
}

bool is_overrun(Verdict verdict) {
  return verdict == Verdict::time_limit || verdict == Verdict::memory_limit ||
         verdict == Verdict::output_limit;
}

/// What all of a part's cases share.
struct PartState {
  const Part& part;
  const Programs& programs;
  const Venue& venue;
  Gate& gate;
  Evidence evidence;
  int overruns = 0;
  std::optional<Verdict> last_overrun;
};

/// Some of one case's steps, run in order.
class CaseRun {
 public:
  CaseRun(PartState& state, const Case& steps, StandIns* stand_ins)
      : state_(state), case_(steps), stand_ins_(stand_ins) {}

  /// The attempt that decides each of the checks.
  std::map<std::size_t, Attempt> run(const Indices& checks, std::size_t checks_before) {
    std::map<std::size_t, Attempt> decided;
    Indices remaining = closure(case_, checks);
    for (; !remaining.empty(); remaining.erase(remaining.begin())) {
      const std::size_t index = *remaining.begin();
      const Step& step = case_.steps[index];
      if (!step.code) {
        continue;
      }
      state_.evidence.now = {&step, checks_before + decided.size()};
      const Attempt attempt = decide(index, remaining);
      // Only a wrong answer to a check, or a set-up of another part, leaves values that can be
      // used.
      const bool is_own_set_up = step.part == state_.part.name && !step.is_check;
      if (attempt.verdict != Verdict::passed &&
          (attempt.stopped || attempt.step != &step || is_own_set_up)) {
        failed_.emplace(index, attempt);
      }
      if (checks.contains(index)) {
        decided.emplace(index, attempt);
      }
    }
    return decided;
  }

 private:
  /// The failure that keeps a step from running, if there is one.
  std::optional<Attempt> obstacle(const Step& step) const {
    for (const std::size_t needed : step.needs) {
      if (const auto found = failed_.find(needed); found != failed_.end()) {
        return found->second;
      }
    }
    if (state_.overruns >= max_overruns) {
      return Attempt{.step = &step, .verdict = *state_.last_overrun, .stopped = {{"limit.part"}}};
    }
    return std::nullopt;
  }

  Attempt decide(std::size_t index, const Indices& remaining) {
    const Step& step = case_.steps[index];
    Session::Result result;
    for (const bool alone : {false, true}) {
      const auto with_others =
          alone ? std::shared_lock<std::shared_mutex>() : state_.gate.together();
      const auto by_itself = alone ? state_.gate.alone() : std::unique_lock<std::shared_mutex>();
      if (!obstacle(step)) {
        rebuild_state(remaining);
      }
      if (auto failure = obstacle(step)) {
        return *std::move(failure);
      }
      result = session_->run(step, allowance());
      if (!result.is_doubtful) {
        break;
      }
    }
    count_overrun(result);
    if (session_->is_sound()) {
      survived_.push_back(index);
    }
    return result.attempt;
  }

  sandbox::Duration allowance() const { return state_.venue.limits.cpu * 3 / 2; }

  void count_overrun(const Session::Result& result) {
    if (is_overrun(result.attempt.verdict)) {
      state_.last_overrun = result.attempt.verdict;
      state_.overruns += result.attempt.stopped->key == "limit.wall" ? 2 : 1;
    }
  }

  /// If the session is lost, makes another, and runs in it again the steps that are still needed.
  void rebuild_state(const Indices& remaining) {
    while (!session_ || !session_->is_sound()) {
      session_.emplace(state_.programs, state_.venue, state_.part, state_.evidence, stand_ins_);
      const Indices needed = closure(case_, remaining);
      std::erase_if(survived_, [&](std::size_t index) { return !needed.contains(index); });
      for (auto index = survived_.begin(); index != survived_.end(); ++index) {
        if (state_.overruns >= max_overruns) {
          return;
        }
        const auto result = session_->run(case_.steps[*index], allowance());
        if (!session_->is_sound()) {  // It behaves differently this time.
          count_overrun(result);
          failed_.emplace(*index, result.attempt);
          survived_.erase(index);
          break;
        }
      }
    }
  }

  PartState& state_;
  const Case& case_;
  StandIns* stand_ins_;
  std::optional<Session> session_;
  std::vector<std::size_t> survived_;      ///< The steps that make up the session's state.
  std::map<std::size_t, Attempt> failed_;  ///< Those whose results cannot be used, and why.
};

/// Whether a check exercises the part's own code. One that a teacher's tag gave to the part may
/// not, and would pass on stand-ins alone.
bool reaches_own_code(const Case& of, std::size_t check, const Part& part) {
  return std::ranges::any_of(closure(of, {check}), [&](std::size_t index) {
    const auto& code = of.steps[index].code;
    return code && std::ranges::any_of(code->callees, [&](const steps::Callee& callee) {
             return callee.exercise == part.exercise && part.owns(callee.name);
           });
  });
}

}  // namespace

PartOutcomes run_part(const Assignment& assignment, const Part& part, const Programs& programs,
                      const Venue& venue, Gate& gate, const PartRunOptions& options) {
  PartState state{part, programs, venue, gate};
  StandIns stand_ins(assignment, part, options.recordings);
  PartOutcomes outcomes{&part};
  for (const Case& each : assignment.cases) {
    Indices own;
    Indices tagged;
    for (std::size_t index = 0; index < each.steps.size(); ++index) {
      if (each.steps[index].checks(part) && !(options.public_only && each.steps[index].hidden)) {
        (reaches_own_code(each, index, part) ? own : tagged).insert(index);
      }
    }
    auto decided = CaseRun(state, each, &stand_ins).run(own, outcomes.checks.size());
    decided.merge(CaseRun(state, each, nullptr).run(tagged, outcomes.checks.size()));
    for (auto& [index, attempt] : decided) {
      outcomes.checks.push_back({&each, &each.steps[index], std::move(attempt)});
    }
  }
  // Code that never ran has failed every check already, and its rules would only be noise.
  const auto passed = [](const Outcome& outcome) { return outcome.verdict() == Verdict::passed; };
  if (state.evidence.ran || std::ranges::any_of(outcomes.checks, passed)) {
    outcomes.findings =
        judge_rules(part, programs.at(part.exercise), state.evidence, outcomes.checks.size());
  }
  return outcomes;
}

}  // namespace grader
