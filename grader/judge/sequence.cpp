#include "grader/judge/sequence.hpp"

namespace grader {

void TimeoutBudget::count(const Attempt& attempt) {
  if (attempt.verdict == Verdict::time_limit || attempt.verdict == Verdict::memory_limit ||
      attempt.verdict == Verdict::output_limit) {
    last_ = attempt.verdict;
    overruns_ += attempt.stopped->key == "limit.wall" ? 2 : 1;  // It may be tried twice.
  }
}

std::optional<Attempt> TimeoutBudget::refusal(const Step& step) const {
  // It is a count and not a time, and all limits count alike, so that neither the machine's load
  // nor which limit comes first decides which checks run. By default it comes to at most 9 seconds.
  constexpr int max_overruns = 5;
  if (overruns_ < max_overruns) {
    return std::nullopt;
  }
  return Attempt{.step = &step, .verdict = last_, .stopped = {{"limit.part"}}};
}

Attempt Sequence::run(const Case& where, const Step& step, TimeoutBudget& timeouts,
                      const Obstacle& obstacle) {
  const auto hindrance = [&] {
    auto found = obstacle ? obstacle() : std::nullopt;
    return found ? found : timeouts.refusal(step);
  };
  Session::Result result;
  for (const bool alone : {false, true}) {
    const auto with_others = alone ? std::shared_lock<std::shared_mutex>() : gate_.together();
    const auto by_itself = alone ? gate_.alone() : std::unique_lock<std::shared_mutex>();
    if (!hindrance()) {
      rebuild_state(step, timeouts);
    }
    if (auto failure = hindrance()) {
      return *std::move(failure);
    }
    result = session_->run(where, step);
    if (!result.is_doubtful) {
      break;
    }
  }
  timeouts.count(result.attempt);
  if (session_->is_sound()) {
    survived_.emplace_back(&where, &step);
  }
  return result.attempt;
}

std::optional<Failure> Sequence::destroy_objects(TimeoutBudget& timeouts) {
  const auto with_others = gate_.together();
  if (!session_ || !session_->is_sound()) {
    return std::nullopt;
  }
  auto failure = session_->destroy_objects(Session::Order::newest_first);
  if (failure && !survived_.empty()) {
    session_.reset();
    rebuild_state(*survived_.back().second, timeouts);
    if (session_ && session_->is_sound()) {
      failure = session_->destroy_objects(Session::Order::oldest_first);
    }
  }
  return failure;
}

void Sequence::rebuild_state(const Step& next, TimeoutBudget& timeouts) {
  while ((!session_ || !session_->is_sound()) && !timeouts.refusal(next)) {
    session_.reset();
    session_ = open_();
    for (auto earlier = survived_.begin(); earlier != survived_.end(); ++earlier) {
      const Attempt attempt = session_->replay(*earlier->first, *earlier->second);
      if (!session_->is_sound()) {  // It behaves differently this time.
        timeouts.count(attempt);
        failed_.insert_or_assign(earlier->second, attempt);
        survived_.erase(earlier);
        break;
      }
    }
  }
}

}  // namespace grader
