#include "grader/checks/calls/leak_run.hpp"

#include <algorithm>
#include <memory>

#include "grader/checks/calls/call_session.hpp"
#include "grader/checks/calls/rerun.hpp"
#include "grader/lang/cpp/crashes/memory_errors.hpp"
#include "grader/run/budget.hpp"
#include "grader/run/dependencies.hpp"
#include "grader/run/retry.hpp"

namespace grader {
namespace {

/// A session whose program ends as soon as the part's own code has leaked or misused memory.
class LeakSession : public CallSession {
 public:
  using CallSession::CallSession;

  void search() {
    try {
      if (Remote* remote = own_remote(); remote != nullptr && is_sound()) {
        remote->search_for_leaks();
      }
    } catch (const Failure&) {
      lose();
    }
  }

  /// What the program said as it ended. Empty if it has not ended.
  std::string last_words() {
    return is_sound() || own_remote() == nullptr ? "" : own_remote()->connection().standard_error();
  }

  bool ran_own_code_last() { return own_remote() != nullptr && own_remote()->runs_own_code(); }
};

/// The sanitized run of one part.
class LeakRun {
 public:
  LeakRun(const RunContext& context, const PartOutcomes& first, const Rule& rule,
          const std::shared_ptr<const CallServer>& program)
      : context_(context),
        first_(first),
        part_(*first.part),
        rule_(rule),
        program_(*program),
        artifacts_(context.artifacts),
        run_environment_(context.run_environment) {
    artifacts_[part_.exercise] = program;
    run_environment_.limits = with_overhead(run_environment_.limits);
  }

  /// Runs the public checks first, so that the student can be told which one it was.
  std::optional<Finding> first_finding() {
    for (const bool hidden : {false, true}) {
      for (const Case& each : context_.assignment.cases) {
        for (const bool has_stand_ins : {true, false}) {
          if (auto found = examine(each, passed_in(each, hidden, has_stand_ins), has_stand_ins)) {
            return found;
          }
        }
      }
    }
    return std::nullopt;
  }

 private:
  struct LeakSearch {
    std::optional<Finding> finding;
    bool reached_destruction = false;
    Attempt last;  ///< Of the last step that ran.
  };

  /// The checks that passed and that share a process, as in run_part(). With `hidden`, that is all
  /// of them if one is hidden. Otherwise it is the public ones.
  Indices passed_in(const Case& where, bool hidden, bool has_stand_ins) const {
    Indices checks;
    bool has_hidden = false;
    for (const Outcome& outcome : first_.checks) {
      if (outcome.where != &where || outcome.verdict() != Verdict::passed ||
          (outcome.check->hidden && !hidden)) {
        continue;
      }
      const std::size_t index = index_of(where, *outcome.check);
      if (own_calls(where, index, part_).empty() != has_stand_ins) {
        checks.insert(index);
        has_hidden |= outcome.check->hidden;
      }
    }
    return has_hidden == hidden ? checks : Indices();
  }

  std::optional<Finding> examine(const Case& where, const Indices& checks, bool has_stand_ins) {
    if (checks.empty() || timeouts_.is_spent()) {
      return std::nullopt;
    }
    const auto run_in = [&](Session::Order order) {
      LeakSearch result;
      run_timed(context_.tools.gate(), Allowance::full, run_environment_.limits.cpu, [&](auto) {
        const auto start = std::chrono::steady_clock::now();
        result = run(where, checks, has_stand_ins, order);
        return RunEnd{.cause = result.last.cause(),
                      .by_the_clock = std::chrono::steady_clock::now() - start};
      });
      timeouts_.count(result.last);
      return result;
    };
    const LeakSearch result = run_in(Session::Order::newest_first);
    // The examples do not fix an order of destruction, so one clean order is enough.
    if (result.finding && result.reached_destruction &&
        !run_in(Session::Order::oldest_first).finding) {
      return std::nullopt;
    }
    return result.finding;
  }

  /// Whether the first run went on without the step.
  bool was_left_out(const Step& step) const {
    return crashes::was_lost(step, first_) ||
           std::ranges::any_of(first_.checks, [&](const Outcome& each) {
             return each.check == &step && each.attempt.step != &step;
           });
  }

  LeakSearch run(const Case& where, const Indices& checks, bool has_stand_ins,
                 Session::Order order) {
    StandIns stand_ins(context_.assignment, part_, nullptr);
    LeakSession session(artifacts_, run_environment_, part_, has_stand_ins ? &stand_ins : nullptr);
    LeakSearch result;
    for (const std::size_t index : steps_to_run(where, checks, part_)) {
      const Step& step = where.steps[index];
      if (!step.code || was_left_out(step) ||
          (has_stand_ins && stand_ins.is_anothers_error(step))) {
        continue;
      }
      try {
        result.last = session.replay(where, step);
      } catch (const Misfit&) {
        return result;
      }
      session.search();
      // Once this run departs from the first, later steps might be given what they cannot take.
      if (!session.is_sound() ||
          (checks.contains(index) && result.last.verdict != Verdict::passed)) {
        result.finding = finding_in(session, where.steps[*checks.lower_bound(index)]);
        return result;
      }
    }
    result.reached_destruction = true;
    session.destroy_objects(order);
    session.search();
    result.finding = finding_in(session, where.steps[*checks.rbegin()]);
    return result;
  }

  std::optional<Finding> finding_in(LeakSession& session, const Step& check) const {
    const CrashLog log{session.last_words(), *program_.build.program, program_.sources};
    if (crashes::failed_to_start(log)) {
      return crashes::undecided_leak_finding(rule_);
    }
    const auto error =
        session.ran_own_code_last() ? crashes::memory_error_in(log, context_.tools) : std::nullopt;
    if (!error) {
      return std::nullopt;
    }
    const auto place = std::ranges::find(first_.checks, &check, &Outcome::check);
    return crashes::leak_finding(rule_, *error, check.source,
                                 static_cast<std::size_t>(place - first_.checks.begin()));
  }

  const RunContext& context_;
  const PartOutcomes& first_;
  const Part& part_;
  const Rule& rule_;
  const CallServer& program_;
  Artifacts artifacts_;
  RunEnvironment run_environment_;
  TimeoutBudget timeouts_;
};

}  // namespace

void judge_no_leaks(const RunContext& context, PartOutcomes& outcomes) {
  const Rule* rule = crashes::leak_rule_to_decide(outcomes, context.tools);
  if (rule == nullptr) {
    return;
  }
  auto lock = context.tools.gate().together();
  const auto program =
      as_call_server(context.artifact_of(*outcomes.part))
          ->instrumented({.sanitizer_level = SanitizerLevel::without_null}, context.tools);
  lock.unlock();
  if (!program) {
    outcomes.findings.push_back(crashes::undecided_leak_finding(*rule));
    return;
  }
  program->finds_leaks = true;
  if (auto found = LeakRun(context, outcomes, *rule, program).first_finding()) {
    outcomes.findings.push_back(*std::move(found));
  }
}

}  // namespace grader
