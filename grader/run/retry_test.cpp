#include "grader/run/retry.hpp"

#include <gmock/gmock.h>

namespace grader {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;

/// The time that each try is given, with a limit of 4 seconds, if every one ends in this way.
std::vector<sandbox::Duration> tries_ending(const RunEnd& end,
                                            Allowance allowance = Allowance::full) {
  Gate gate;
  std::vector<sandbox::Duration> times;
  run_timed(gate, allowance, 4s, [&](sandbox::Duration time) {
    times.push_back(time);
    return end;
  });
  return times;
}

TEST(TimedRun, IsTriedOnceMoreIfItWasLateOrKilled) {
  EXPECT_THAT(tries_ending({}), ElementsAre(6s));
  EXPECT_THAT(tries_ending({.cause = Cause::bad_access}), ElementsAre(6s));
  EXPECT_THAT(tries_ending({.is_late = true}), ElementsAre(6s, 6s));
  EXPECT_THAT(tries_ending({.cause = Cause::killed}), ElementsAre(6s, 6s));
}

TEST(TimedRun, ThatWaitedIsTriedAgainOnlyIfItMayHaveBeenHeldUp) {
  EXPECT_THAT(tries_ending({.cause = Cause::waited, .by_the_clock = 8s}), ElementsAre(6s));
  EXPECT_THAT(tries_ending({.cause = Cause::waited, .by_the_clock = 9s}), ElementsAre(6s, 6s));
}

TEST(TimedRun, ThatIsShortIsNeverTriedAgain) {
  EXPECT_THAT(tries_ending({.cause = Cause::killed}, Allowance::short_run), ElementsAre(400ms));
}

}  // namespace
}  // namespace grader
