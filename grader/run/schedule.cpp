#include "grader/run/schedule.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "grader/run/budget.hpp"
#include "grader/util/files.hpp"

namespace grader {
namespace {

class Schedule {
 public:
  explicit Schedule(const RunCheck& run) : run_(run) {}

  /// Runs or skips each check. Returns those that a short run did not decide.
  std::vector<const Step*> pass_over(const std::vector<const Step*>& checks) {
    std::vector<const Step*> undecided;
    for (const Step* step : checks) {
      const bool is_costly = timeouts_.is_spent();
      if (is_costly && lost_groups_.contains(step->group)) {
        give_up(*step, "trial.group_lost");
      } else if (!is_costly || has_passed_) {
        note(run_(*step, Allowance::full));
      } else if (Attempt short_run = run_(*step, Allowance::short_run);
                 is_overrun(short_run.verdict)) {
        give_up(*step, "trial.hangs");
        undecided.push_back(step);
      } else {
        note(std::move(short_run));
      }
    }
    return undecided;
  }

  bool has_passed() const { return has_passed_; }
  const Attempt& attempt_at(const Step* step) const { return attempts_.at(step); }

 private:
  void note(Attempt attempt) {
    const Step* step = attempt.step;
    has_passed_ |= attempt.verdict == Verdict::passed;
    if (attempt.verdict != Verdict::passed && attempt.verdict != Verdict::pending &&
        !step->group.empty()) {
      lost_groups_.insert(step->group);
    }
    timeouts_.count(attempt);
    attempts_[step] = std::move(attempt);
  }

  void give_up(const Step& step, const std::string& why) {
    attempts_[&step] = timeouts_.give_up(step, {why});
  }

  const RunCheck& run_;
  std::map<const Step*, Attempt> attempts_;
  std::set<std::string> lost_groups_;
  TimeoutBudget timeouts_;
  bool has_passed_ = false;
};

PartOutcomes screen_in_order(PartOutcomes outcomes, const std::vector<const Step*>& order,
                             const RunCheck& run) {
  const std::vector<Outcome> all = std::exchange(outcomes.checks, {});
  for (const Step* step : order) {
    outcomes.checks.push_back(*std::ranges::find(all, step, &Outcome::check));
    outcomes.checks.back().attempt = run(*step, Allowance::full);
    if (outcomes.checks.back().verdict() != Verdict::passed) {
      break;
    }
  }
  return outcomes;
}

}  // namespace

sandbox::Duration time_for(Allowance allowance, sandbox::Duration limit) {
  const auto short_run = std::max<sandbox::Duration>(limit / 10, std::chrono::milliseconds(250));
  return allowance == Allowance::full ? limit * 3 / 2 : std::min(short_run, limit);
}

PartOutcomes run_one_by_one(const RunContext& context, const Part& part,
                            const std::optional<Failure>& failure, const RunCheck& run) {
  PartOutcomes outcomes{&part};
  std::vector<const Step*> order;
  for (const Case& each : context.assignment.cases) {
    for (const Step& step : each.steps) {
      if (context.counts(step, part)) {
        outcomes.checks.push_back({&each, &step});
        order.push_back(&step);
      }
    }
  }
  std::ranges::stable_sort(order, {}, [](const Step* step) {
    return step->standalone->input.empty() ? 0 : fs::file_size(step->standalone->input);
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
    return screen_in_order(std::move(outcomes), order, run_unless_decided);
  }
  if (const auto undecided = schedule.pass_over(order); schedule.has_passed()) {
    schedule.pass_over(undecided);
  }
  for (Outcome& outcome : outcomes.checks) {
    outcome.attempt = schedule.attempt_at(outcome.check);
  }
  return outcomes;
}

}  // namespace grader
