#include "grader/run/schedule.hpp"

#include <algorithm>
#include <set>

#include "grader/run/budget.hpp"
#include "grader/util/files.hpp"

namespace grader {
namespace {

class Schedule {
 public:
  explicit Schedule(const RunCheck& run) : run_(run) {}

  /// Runs or skips each check. Returns those that a short run did not decide.
  std::vector<Outcome*> pass_over(const std::vector<Outcome*>& checks) {
    std::vector<Outcome*> undecided;
    for (Outcome* outcome : checks) {
      const Step& step = *outcome->check;
      Attempt& attempt = outcome->attempt;
      const bool is_costly = timeouts_.is_spent();
      if (is_costly && lost_groups_.contains(step.group)) {
        attempt = timeouts_.give_up(step, {"trial.group_lost"});
        continue;
      }
      const bool is_short = is_costly && !has_passed_;
      attempt = run_(step, is_short ? Allowance::short_run : Allowance::full);
      if (is_short && is_overrun(attempt.verdict)) {
        attempt = timeouts_.give_up(step, {"trial.hangs"});
        undecided.push_back(outcome);
      } else {
        note(attempt);
      }
    }
    return undecided;
  }

  bool has_passed() const { return has_passed_; }

 private:
  void note(const Attempt& attempt) {
    const Step* step = attempt.step;
    has_passed_ |= attempt.verdict == Verdict::passed;
    if (attempt.verdict != Verdict::passed && attempt.verdict != Verdict::pending &&
        !step->group.empty()) {
      lost_groups_.insert(step->group);
    }
    timeouts_.count(attempt);
  }

  const RunCheck& run_;
  std::set<std::string> lost_groups_;
  TimeoutBudget timeouts_;
  bool has_passed_ = false;
};

PartOutcomes screen_in_order(const Part& part, const std::vector<Outcome*>& order,
                             const RunCheck& run) {
  PartOutcomes outcomes{&part};
  for (const Outcome* each : order) {
    outcomes.checks.push_back({each->where, each->check, run(*each->check, Allowance::full)});
    if (outcomes.checks.back().verdict() != Verdict::passed) {
      break;
    }
  }
  return outcomes;
}

}  // namespace

PartOutcomes run_one_by_one(const RunContext& context, const Part& part,
                            const std::optional<Failure>& failure, const RunCheck& run) {
  PartOutcomes outcomes = context.checks_of(part);
  std::vector<Outcome*> order;
  for (Outcome& outcome : outcomes.checks) {
    order.push_back(&outcome);
  }
  std::ranges::stable_sort(order, {}, [](const Outcome* each) {
    const fs::path& input = each->check->standalone->input;
    return input.empty() ? 0 : fs::file_size(input);
  });

  std::optional<Attempt> for_the_rest;
  if (failure) {
    for_the_rest.emplace().stop(*failure);
  }
  const RunCheck run_unless_decided = [&](const Step& step, Allowance allowance) {
    Attempt attempt = for_the_rest ? *for_the_rest : run(step, allowance);
    attempt.step = &step;
    if (allowance == Allowance::full && context.ends_part(step, attempt.verdict)) {
      for_the_rest = attempt;
    }
    return attempt;
  };
  Schedule schedule(run_unless_decided);
  if (context.screening != nullptr) {
    return screen_in_order(part, order, run_unless_decided);
  }
  if (const auto undecided = schedule.pass_over(order); schedule.has_passed()) {
    schedule.pass_over(undecided);
  }
  return outcomes;
}

}  // namespace grader
