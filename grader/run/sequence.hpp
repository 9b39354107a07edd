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

  /// Gives the failure that keeps the step from running, if there is one.
  using Obstacle = std::function<std::optional<Attempt>()>;

  Attempt run(const Case& where, const Step& step, TimeoutBudget& timeouts,
              const Obstacle& obstacle = {});

  /// See Session::destroy_objects(). The examples say nothing of the order, so it fails only if
  /// both do. No step may follow.
  std::optional<Failure> destroy_objects(TimeoutBudget& timeouts);

  /// The steps whose results cannot be used, and why. Those that fail when they are run again are
  /// added here, and the caller may add others.
  std::map<const Step*, Attempt>& failed() { return failed_; }

 private:
  void rebuild_state(TimeoutBudget& timeouts);

  Gate& gate_;
  std::function<std::unique_ptr<Session>()> open_;
  std::unique_ptr<Session> session_;
  std::vector<std::pair<const Case*, const Step*>> survived_;  ///< What makes up the state.
  std::map<const Step*, Attempt> failed_;
};

}  // namespace grader
