#pragma once

#include <algorithm>
#include <chrono>

#include "grader/outcome/cause.hpp"
#include "grader/sandbox/sandbox.hpp"
#include "grader/util/gate.hpp"

// How long a run is given and when it is tried again, for every kind of check.

namespace grader {

/// How long a run is given: its limit, or just enough to show that the program does not hang.
enum class Allowance { full, short_run };

/// The time, computing or waiting, after which a run is stopped. A full run gets 1.5 times the
/// limit, so that a slightly slow program can be told from one that hangs.
inline sandbox::Duration time_for(Allowance allowance, sandbox::Duration limit) {
  const auto short_run = std::max<sandbox::Duration>(limit / 10, std::chrono::milliseconds(250));
  return allowance == Allowance::full ? limit * 3 / 2 : std::min(short_run, limit);
}

/// How a run of a student's code ended.
struct RunEnd {
  Cause cause = Cause::other;
  bool is_late = false;  ///< It ended by itself, but used more CPU time than its limit.
  std::chrono::nanoseconds by_the_clock{};

  /// Whether a busy machine may have made a full run fail. Time spent queueing for a CPU or a disk
  /// does not count as waiting, but does show in `by_the_clock`. If the two times are close, the
  /// program waited by itself, and pausing all other grading to run it again would prove nothing.
  bool is_doubtful(sandbox::Duration limit) const {
    return is_late || cause == Cause::killed ||
           (cause == Cause::waited && by_the_clock > time_for(Allowance::full, limit) * 4 / 3);
  }
};

/// Runs `attempt` alongside other work. `attempt` returns true if a busy machine may have made it
/// fail, and is then run once more while all other work waits.
void retry_alone_if_doubtful(Gate& gate, const auto& attempt) {
  if (const auto with_others = gate.together(); !attempt()) {
    return;
  }
  const auto by_itself = gate.alone();
  attempt();
}

/// Calls `run` with the time that it is given. It returns a RunEnd, and a full run whose end is
/// doubtful is tried again.
void run_timed(Gate& gate, Allowance allowance, sandbox::Duration limit, const auto& run) {
  retry_alone_if_doubtful(gate, [&] {
    return run(time_for(allowance, limit)).is_doubtful(limit) && allowance == Allowance::full;
  });
}

}  // namespace grader
