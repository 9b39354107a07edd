#include "grader/judge/part_run.hpp"

#include <algorithm>

#include "grader/judge/evidence.hpp"
#include "grader/judge/session.hpp"
#include "grader/util/errors.hpp"

namespace grader {
namespace {

/// A part may hit limits this often, a step that is tried twice counting twice. It is a count and
/// not a time, and all limits count alike, so that neither the machine's load nor which limit comes
/// first decides which checks run. At the default limit it comes to at most 9 seconds.
constexpr int max_overruns = 5;

bool is_overrun(Verdict verdict) {
  return verdict == Verdict::time_limit || verdict == Verdict::memory_limit ||
         verdict == Verdict::output_limit;
}

/// The steps that call the part's own code, of a check and all that it depends on.
Indices own_calls(const Case& of, std::size_t check, const Part& part) {
  const auto is_own = [&](const steps::Callee& callee) {
    return callee.exercise == part.exercise && part.owns(callee.name);
  };
  Indices found = closure(of, {check});
  std::erase_if(found, [&](std::size_t index) {
    const auto& code = of.steps[index].code;
    return !code || std::ranges::none_of(code->callees, is_own);
  });
  return found;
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
    for (const std::size_t index : closure(case_, with_own_set_up(checks))) {
      const Step& step = case_.steps[index];
      if (!step.code || is_anothers_error(step)) {
        continue;
      }
      state_.evidence.now = {&step, checks_before + decided.size()};
      const Attempt attempt = decide(index);
      // Another part's wrong answer still leaves values that can be used.
      if (attempt.verdict != Verdict::passed &&
          (attempt.stopped || attempt.step != &step || is_own(step))) {
        failed_.emplace(index, attempt);
      }
      if (checks.contains(index)) {
        decided.emplace(index, attempt);
      }
    }
    return decided;
  }

 private:
  /// No variable shows what a step does to the program's globals, so none of the part's is skipped.
  Indices with_own_set_up(const Indices& checks) const {
    Indices wanted = checks;
    for (std::size_t index = 0; !checks.empty() && index < *checks.rbegin(); ++index) {
      if (is_own(case_.steps[index]) && !case_.steps[index].is_check) {
        wanted.insert(index);
      }
    }
    return wanted;
  }

  bool is_own(const Step& step) const { return step.part == state_.part.name; }

  /// Whether a step only shows that other parts' functions throw. No stand-in can, and a function
  /// that went ahead instead would spoil this part's input.
  bool is_anothers_error(const Step& step) const {
    const auto stands_in = [&](const steps::Callee& each) { return stand_ins_->applies_to(each); };
    return stand_ins_ != nullptr && !step.raises.empty() && !is_own(step) &&
           !step.code->callees.empty() && std::ranges::all_of(step.code->callees, stands_in);
  }

  /// The failure that keeps a step from running, if there is one.
  std::optional<Attempt> obstacle(std::size_t index) const {
    const Step& step = case_.steps[index];
    for (const std::size_t needed : step.needs) {
      if (const auto found = failed_.find(needed); found != failed_.end()) {
        return found->second;
      }
    }
    if (step.checks(state_.part)) {
      // If the part's code has failed wherever it was called, only stand-ins are left to test.
      const Indices own = own_calls(case_, index, state_.part);
      const auto was_stopped = [&](std::size_t each) {
        return failed_.contains(each) && failed_.at(each).stopped;
      };
      if (!own.empty() && std::ranges::all_of(own, was_stopped)) {
        return failed_.at(*own.begin());
      }
    }
    if (state_.overruns >= max_overruns) {
      return Attempt{.step = &step, .verdict = *state_.last_overrun, .stopped = {{"limit.part"}}};
    }
    return std::nullopt;
  }

  Attempt decide(std::size_t index) {
    const Step& step = case_.steps[index];
    Session::Result result;
    for (const bool alone : {false, true}) {
      const auto with_others =
          alone ? std::shared_lock<std::shared_mutex>() : state_.gate.together();
      const auto by_itself = alone ? state_.gate.alone() : std::unique_lock<std::shared_mutex>();
      if (!obstacle(index)) {
        rebuild_state();
      }
      if (auto failure = obstacle(index)) {
        return *std::move(failure);
      }
      try {
        result = session_->run(step);
      } catch (const Misfit& misfit) {
        throw InputError(case_.source, step.line, misfit.message + "; see assignment.json");
      }
      if (!result.is_doubtful) {
        break;
      }
    }
    count_overrun(result.attempt);
    if (session_->is_sound()) {
      survived_.push_back(index);
    }
    return result.attempt;
  }

  void count_overrun(const Attempt& attempt) {
    if (is_overrun(attempt.verdict)) {
      state_.last_overrun = attempt.verdict;
      state_.overruns += attempt.stopped->key == "limit.wall" ? 2 : 1;
    }
  }

  /// If the session is lost, makes another, and runs in it again the steps that made its state.
  void rebuild_state() {
    while (!session_ || !session_->is_sound()) {
      session_.emplace(state_.programs, state_.venue, state_.part, state_.evidence, stand_ins_);
      for (auto index = survived_.begin(); index != survived_.end(); ++index) {
        if (state_.overruns >= max_overruns) {
          return;
        }
        const Attempt attempt = session_->replay(case_.steps[*index]);
        if (!session_->is_sound()) {  // It behaves differently this time.
          count_overrun(attempt);
          failed_.insert_or_assign(*index, attempt);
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

}  // namespace

Indices closure(const Case& of, Indices wanted) {
  // Dependencies come earlier, so going backwards meets each one that is added.
  for (auto at = wanted.end(); at != wanted.begin();) {
    const Step& step = of.steps[*--at];
    wanted.insert(step.needs.begin(), step.needs.end());
    wanted.insert(step.after.begin(), step.after.end());
  }
  return wanted;
}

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
        // A check that a teacher's tag gave to the part could pass on stand-ins alone.
        (own_calls(each, index, part).empty() ? tagged : own).insert(index);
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
