#pragma once

#include "grader/outcome/outcome.hpp"

namespace grader {

/// How often a part has passed a limit. After a few times, its other steps are not run in full.
///
/// It is a count and not a time, and all limits count alike, so that neither the machine's load nor
/// which limit comes first decides which checks run. By default it comes to at most 9 seconds.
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

  /// The failure of a step that is left out for that reason.
  Attempt give_up(const Step& step, Message why = {"limit.part"}) const {
    return {.step = &step, .verdict = last_, .stopped = std::move(why)};
  }

 private:
  static constexpr int max_overruns = 5;

  int overruns_ = 0;
  Verdict last_ = Verdict::time_limit;
};

}  // namespace grader
