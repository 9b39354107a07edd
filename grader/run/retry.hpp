#pragma once

#include <chrono>

#include "grader/util/gate.hpp"

namespace grader {

/// Whether a busy machine may be why a program was stopped after waiting for `allowed`. Time spent
/// queueing for a CPU or a disk does not count as waiting, but does show in `by_the_clock`. If the
/// two times are close, the program waited by itself, and pausing all other grading to run it again
/// would prove nothing.
inline bool may_have_been_held_up(std::chrono::nanoseconds by_the_clock,
                                  std::chrono::nanoseconds allowed) {
  return by_the_clock > allowed * 4 / 3;
}

/// Runs `attempt` alongside other work. `attempt` returns true if a busy machine may have made it
/// fail, and is then run once more while all other work waits.
void retry_alone_if_doubtful(Gate& gate, const auto& attempt) {
  if (const auto with_others = gate.together(); !attempt()) {
    return;
  }
  const auto by_itself = gate.alone();
  attempt();
}

}  // namespace grader
