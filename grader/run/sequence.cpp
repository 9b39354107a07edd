#include "grader/run/sequence.hpp"

#include <algorithm>

#include "grader/run/dependencies.hpp"
#include "grader/run/retry.hpp"

namespace grader {

Attempt Sequence::run(const Case& where, const Step& step, TimeoutBudget& timeouts,
                      const Obstacle& obstacle) {
  const auto hindrance = [&] {
    auto found = obstacle ? obstacle() : std::nullopt;
    return found || !timeouts.is_spent() ? found : timeouts.give_up(step);
  };
  Session::Result result;
  std::optional<Attempt> hindered;
  retry_alone_if_doubtful(gate_, [&] {
    if (!hindrance()) {
      rebuild_state(timeouts);
    }
    hindered = hindrance();
    if (!hindered) {
      result = session_->run(where, step);
    }
    return !hindered && result.is_doubtful;
  });
  if (hindered) {
    return *std::move(hindered);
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
    rebuild_state(timeouts);
    if (session_ && session_->is_sound()) {
      failure = session_->destroy_objects(Session::Order::oldest_first);
    }
  }
  return failure;
}

const Attempt* Sequence::failure_of(const Step& step) const {
  const auto found = failed_.find(&step);
  return found == failed_.end() ? nullptr : &found->second;
}

const Attempt* Sequence::failure_of_own_calls(const Case& where, std::size_t check,
                                              const Part& part) const {
  const Indices own = own_calls(where, check, part);
  const auto was_stopped = [&](std::size_t index) {
    const Attempt* failure = failure_of(where.steps[index]);
    return failure != nullptr && failure->stopped;
  };
  return !own.empty() && std::ranges::all_of(own, was_stopped)
             ? failure_of(where.steps[*own.begin()])
             : nullptr;
}

void Sequence::rebuild_state(TimeoutBudget& timeouts) {
  while ((!session_ || !session_->is_sound()) && !timeouts.is_spent()) {
    session_.reset();
    session_ = open_();
    for (auto earlier = survived_.begin(); earlier != survived_.end(); ++earlier) {
      const Attempt attempt = session_->replay(*earlier->first, *earlier->second);
      if (!session_->is_sound()) {  // The step survived before, but lost its process this time.
        timeouts.count(attempt);
        failed_.insert_or_assign(earlier->second, attempt);
        survived_.erase(earlier);
        break;
      }
    }
  }
}

}  // namespace grader
