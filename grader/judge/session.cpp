#include "grader/judge/session.hpp"

#include <chrono>

#include "grader/judge/connection.hpp"
#include "grader/judge/waiting.hpp"

namespace grader {

Session::Session(const Venue& venue)
    : venue_(venue),
      turn_limits_{.cpu = venue.limits.cpu * 3 / 2,
                   .wall = venue.limits.cpu * 3 / 2,
                   .memory = {venue.limits.memory_mb << 20},
                   .output = {venue.limits.output_kb << 10},
                   .disk = {(venue.limits.disk_mb << 20) + venue.given_bytes()}} {}

Session::Result Session::run(const Case& where, const Step& step) {
  const auto start = std::chrono::steady_clock::now();
  Result result{.attempt = replay(where, step)};
  const bool took_long =
      may_have_been_held_up(std::chrono::steady_clock::now() - start, turn_limits_.wall);
  const auto& stopped = result.attempt.stopped;
  result.is_doubtful =
      stopped && ((stopped->key == "limit.wall" && took_long) || stopped->key == "crash.killed");
  if (is_sound_) {
    if (const auto usage = turn_usage(); usage.cpu > venue_.limits.cpu) {
      result.attempt.stop(out_of_time(usage, venue_.limits, false));
      result.is_doubtful = true;
      lose();
    }
  }
  if (result.attempt.verdict != Verdict::passed) {
    describe(result.attempt);
  }
  return result;
}

}  // namespace grader
