#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "grader/run/budget.hpp"
#include "grader/run/session.hpp"
#include "grader/util/gate.hpp"

namespace grader {

/// Runs steps one after another on the same state, whatever happens to the processes that hold it.
///
/// A step that loses its process fails, and the state is rebuilt for the next by running again the
/// steps that came before. A step that a busy machine may have slowed is tried again with `gate`
/// held alone.
class Sequence {
 public:
  Sequence(Gate& gate, std::function<std::unique_ptr<Session>()> open)
      : gate_(gate), open_(std::move(open)) {}

  /// Returns the failure that keeps the step from running, if there is one.
  using Obstacle = std::function<std::optional<Attempt>()>;

  Attempt run(const Case& where, const Step& step, TimeoutBudget& timeouts,
              const Obstacle& obstacle = {});

  /// Calls Session::destroy_objects(). The examples do not fix an order of destruction, so this
  /// fails only if both orders fail. No step may run afterwards.
  std::optional<Failure> destroy_objects(TimeoutBudget& timeouts);

  /// The steps whose results cannot be used, and why. The sequence adds steps that fail when they
  /// are replayed, and the caller may add others.
  std::map<const Step*, Attempt>& failed() { return failed_; }

  /// The step's entry in failed(), or null.
  const Attempt* failure_of(const Step& step) const;

  /// If each call to the part's own code that leads up to a check was stopped, the check would test
  /// only stand-ins. Returns the failure of the first such call in that case, and otherwise null.
  const Attempt* failure_of_own_calls(const Case& where, std::size_t check, const Part& part) const;

 private:
  void rebuild_state(TimeoutBudget& timeouts);

  Gate& gate_;
  std::function<std::unique_ptr<Session>()> open_;
  std::unique_ptr<Session> session_;
  std::vector<std::pair<const Case*, const Step*>> survived_;  ///< Replayed to rebuild the state.
  std::map<const Step*, Attempt> failed_;
};

}  // namespace grader
