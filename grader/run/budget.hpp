#pragma once

#include "grader/outcome/outcome.hpp"

namespace grader {

/// Counts how often a part has exceeded a limit. After a few times, its other steps are cut short.
///
/// The budget is a count, not a time, and all limits count alike, so neither the machine's load nor
/// which limit is hit first decides which checks run. By default it allows at most 9 seconds.
class TimeoutBudget {
 public:
  void count(const Attempt& attempt) {
    if (is_overrun(attempt.verdict)) {
      last_ = attempt.verdict;
      overruns_ += attempt.cause() == Cause::waited ? 2 : 1;  // A wait may have been tried twice.
    }
  }

  bool has_overrun() const { return overruns_ > 0; }
  bool is_spent() const { return overruns_ >= max_overruns; }

  /// The failed attempt of a step that is skipped because the budget is spent.
  Attempt give_up(const Step& step, Message why = {"limit.part"}) const {
    return {.step = &step, .verdict = last_, .stopped = std::move(why)};
  }

 private:
  static constexpr int max_overruns = 5;

  int overruns_ = 0;
  Verdict last_ = Verdict::time_limit;
};

}  // namespace grader
