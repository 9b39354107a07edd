#pragma once

#include <chrono>

namespace grader {

/// Whether a program that was stopped for waiting `allowed` may have been held up by a busy
/// machine. Time spent queueing for a CPU or a disk does not count as waiting, but the clock shows
/// it. So if the clock shows little more, the wait was the program's own, and stopping the rest of
/// the class to try it again would prove nothing.
inline bool may_have_been_held_up(std::chrono::nanoseconds by_the_clock,
                                  std::chrono::nanoseconds allowed) {
  return by_the_clock > allowed * 4 / 3;
}

}  // namespace grader
