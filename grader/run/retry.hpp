#pragma once

#include <chrono>

#include "grader/util/gate.hpp"

namespace grader {

/// Whether a program that was stopped for waiting `allowed` may have been held up by a busy
/// machine. Time spent queueing for a CPU or a disk does not count as waiting, but the clock shows
/// it. So if the clock shows little more, the wait was the program's own, and stopping the rest of
/// the class to try it again would prove nothing.
inline bool may_have_been_held_up(std::chrono::nanoseconds by_the_clock,
                                  std::chrono::nanoseconds allowed) {
  return by_the_clock > allowed * 4 / 3;
}

/// Runs `attempt` beside other work. If that returns true, a busy machine may be why it failed, and
/// it is run once more while all other work waits.
void retry_alone_if_doubtful(Gate& gate, const auto& attempt) {
  if (const auto with_others = gate.together(); !attempt()) {
    return;
  }
  const auto by_itself = gate.alone();
  attempt();
}

}  // namespace grader
