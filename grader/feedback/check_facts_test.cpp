#include "grader/feedback/check_facts.hpp"

#include <gmock/gmock.h>

namespace grader {
namespace {

CheckEvidence failed_at(int line, Verdict verdict = Verdict::wrong_answer) {
  return {.step = {line, "f()"}, .verdict = verdict, .failure = FailureEvidence{}};
}

TEST(FailureList, ShowsEachStepOnceAndCountsWhatItLeavesOut) {
  std::vector checks = {failed_at(1), failed_at(2), failed_at(3), failed_at(4)};
  checks[1].failure->failed_step = checks[0].step;
  checks[3].failure->failed_step = checks[2].step;
  const FailureList list = list_failures(checks, 1);
  ASSERT_EQ(list.shown.size(), 1);
  EXPECT_EQ(list.shown[0].check->step.line, 1);
  EXPECT_EQ(list.shown[0].dependents, 1);
  EXPECT_EQ(list.steps_left_out, 1);
  EXPECT_EQ(list.checks_left_out, 2);
}

TEST(FailureList, AFailureOfTheFileIsShownPastTheLimit) {
  const std::vector checks = {failed_at(1), failed_at(2), failed_at(3, Verdict::missing)};
  const FailureList list =
      list_failures(checks, 1, [](const CheckEvidence& check) { return !was_run(check); });
  ASSERT_EQ(list.shown.size(), 2);
  EXPECT_TRUE(list.shown[1].is_about_file);
  EXPECT_EQ(list.checks_left_out, 1);
}

}  // namespace
}  // namespace grader
