#include "grader/checks/io/schedule.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "grader/assignment/whole_program.hpp"
#include "grader/run/budget.hpp"

namespace grader::programs {
namespace {

class Schedule {
 public:
  explicit Schedule(const RunTrial& run) : run_(run) {}

  /// Runs or skips each trial. Returns those that a short run did not decide.
  std::vector<const Step*> pass_over(const std::vector<const Step*>& trials) {
    std::vector<const Step*> undecided;
    for (const Step* step : trials) {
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

  const RunTrial& run_;
  std::map<const Step*, Attempt> attempts_;
  std::set<std::string> lost_groups_;
  TimeoutBudget timeouts_;
  bool has_passed_ = false;
};

}  // namespace

std::vector<Attempt> decide_trials(const std::vector<const Step*>& trials, const RunTrial& run) {
  std::multimap<std::uintmax_t, const Step*> by_size;
  for (const Step* step : trials) {
    by_size.emplace(fs::file_size(step->trial->input), step);
  }
  std::vector<const Step*> order;
  for (const auto& [size, step] : by_size) {
    order.push_back(step);
  }

  Schedule schedule(run);
  if (const auto undecided = schedule.pass_over(order); schedule.has_passed()) {
    schedule.pass_over(undecided);
  }
  std::vector<Attempt> attempts;
  attempts.reserve(trials.size());
  for (const Step* step : trials) {
    attempts.push_back(schedule.attempt_at(step));
  }
  return attempts;
}

}  // namespace grader::programs
