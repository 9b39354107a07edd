#include "grader/run/sequence.hpp"

#include <gmock/gmock.h>

#include <deque>

#include "grader/run/dependencies.hpp"
#include "grader/run/ending.hpp"

namespace grader {
namespace {

using testing::ElementsAre;

/// Logs each step's source. A step loses the process if its source names a way to do so.
class ScriptedSession : public Session {
 public:
  ScriptedSession(const RunEnvironment& environment, std::vector<std::string>& log)
      : Session(environment), log_(log) {
    log_.emplace_back("open");
  }

  Attempt replay(const Case& /*where*/, const Step& step) override {
    log_.push_back(step.source);
    Attempt attempt{.step = &step};
    if (step.source == "crash") {
      attempt.stop(crash("crash.abort"));
    } else if (step.source == "loop" || step.source == "wait") {
      attempt.stop(out_of_time({}, run_environment().limits, step.source == "wait"));
    } else if (step.source == "killed once" && std::ranges::count(log_, step.source) == 1) {
      attempt.stop(crash("crash.killed"));
    }
    if (attempt.stopped) {
      lose();
    }
    return attempt;
  }

 private:
  sandbox::Usage turn_usage() override { return {}; }
  void describe(Attempt& /*attempt*/) override {}
  Expectation expectation(const Case& where, const Step& step) const override {
    return {where, step, nullptr, nullptr};
  }

  std::vector<std::string>& log_;
};

class SequenceOfSteps : public testing::Test {
 protected:
  Attempt run(const std::string& source) {
    return sequence_.run(case_, steps_.emplace_back(Step{.source = source}), timeouts_);
  }

  const std::vector<std::string>& log() const { return log_; }

 private:
  std::vector<std::string> log_;
  sandbox::Sandbox sandbox_{{.landlock = false}};
  RunEnvironment environment_{sandbox_};
  Gate gate_;
  Case case_;
  std::deque<Step> steps_;
  TimeoutBudget timeouts_;
  Sequence sequence_{gate_,
                     [this] { return std::make_unique<ScriptedSession>(environment_, log_); }};
};

TEST_F(SequenceOfSteps, RebuildsTheStateWithoutTheStepThatCrashed) {
  run("a");
  EXPECT_EQ(run("crash").verdict, Verdict::runtime_error);
  EXPECT_EQ(run("b").verdict, Verdict::passed);
  EXPECT_THAT(log(), ElementsAre("open", "a", "crash", "open", "a", "b"));
}

TEST_F(SequenceOfSteps, TriesAgainWhatABusyMachineMayHaveKilled) {
  run("a");
  EXPECT_EQ(run("killed once").verdict, Verdict::passed);
  EXPECT_THAT(log(), ElementsAre("open", "a", "killed once", "open", "a", "killed once"));
}

TEST_F(SequenceOfSteps, GivesUpAfterFiveOverruns) {
  for (int i = 0; i < 5; ++i) {
    EXPECT_NE(run("loop").cause(), Cause::not_run);
  }
  const Attempt left_out = run("a");
  EXPECT_EQ(left_out.cause(), Cause::not_run);
  EXPECT_EQ(left_out.verdict, Verdict::time_limit);
  EXPECT_EQ(log().back(), "loop");
}

TEST_F(SequenceOfSteps, CountsAWaitTwice) {
  run("wait");
  run("wait");
  EXPECT_EQ(run("a").verdict, Verdict::passed);
  run("wait");
  EXPECT_EQ(run("a").cause(), Cause::not_run);
}

TEST(StepsToRun, AreWhatTheChecksDependOnAndThePartsEarlierSetUp) {
  const Case where{.steps = {{.part = "g"},
                             {.part = "g", .after = {0}},
                             {.part = "g"},
                             {.part = "f"},
                             {.part = "f", .is_check = true},
                             {.part = "f", .is_check = true, .needs = {1}},
                             {.part = "f"}}};
  EXPECT_EQ(steps_to_run(where, {5}, {.name = "f"}), (Indices{0, 1, 3, 5}));
  EXPECT_EQ(inputs_of(where, 5), (Indices{1, 5}));
}

}  // namespace
}  // namespace grader
