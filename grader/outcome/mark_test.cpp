#include "grader/outcome/mark.hpp"

#include <gtest/gtest.h>

#include <deque>
#include <string_view>

namespace grader {
namespace {

/// Builds one student's outcomes, part by part.
class Scoring : public testing::Test {
 protected:
  /// `results` has a letter for each check: p passed, w wrong answer, t time limit.
  void add_part(double points, std::string_view results) {
    const Part& part = parts_.emplace_back(
        Part{.name = "part", .points = {static_cast<std::int64_t>(points * Decimal::scale)}});
    outcomes_.parts.push_back({&part});
    for (const char result : results) {
      add_check(result);
    }
  }

  void add_check(char result, const std::string& group = "", int weight = 1) {
    const Step& step = steps_.emplace_back(Step{.weight = Decimal::whole(weight), .group = group});
    const Verdict failure = result == 't' ? Verdict::time_limit : Verdict::wrong_answer;
    outcomes_.parts.back().checks.push_back(
        {nullptr, &step, {.step = &step, .verdict = result == 'p' ? Verdict::passed : failure}});
  }

  void add_finding(Verdict verdict, Decimal penalty, std::size_t checks_before) {
    const Rule& rule = rules_.emplace_back(Rule{.penalty = penalty});
    outcomes_.parts.back().findings.push_back({&rule, verdict, {"rule"}, checks_before});
  }

  SubmissionMark mark() const { return score(outcomes_); }
  std::string total() const { return mark().score.value().text(); }

 private:
  std::deque<Part> parts_;
  std::deque<Step> steps_;
  std::deque<Rule> rules_;
  SubmissionOutcomes outcomes_;
};

TEST_F(Scoring, FullMarksAreExactOverAnyNumberOfChecks) {
  for (const std::size_t checks : {3U, 7U, 10U}) {
    add_part(2, std::string(checks, 'p'));
    EXPECT_EQ(mark().parts.back().score, Points{200});
  }
  EXPECT_EQ(total(), "6");
}

TEST_F(Scoring, RoundsHalfUp) {
  add_part(1, "pwwwwwww");  // 0.125
  EXPECT_EQ(total(), "0.13");
}

TEST_F(Scoring, NeverRoundsUpToFullMarks) {
  add_part(1, std::string(199, 'p') + "w");
  add_part(9, "p");
  EXPECT_EQ(mark().parts.front().score, Points{99});
  EXPECT_EQ(total(), "9.99");
}

TEST_F(Scoring, TheTotalIsRoundedOnceAndNotSummedFromRoundedParts) {
  for (int i = 0; i < 3; ++i) {
    add_part(1, "pww");
  }
  EXPECT_EQ(mark().parts.front().score, Points{33});
  EXPECT_EQ(total(), "1");
}

TEST_F(Scoring, SumsStayExactWithManyUnlikeDenominators) {
  for (std::size_t checks = 2; checks < 130; ++checks) {
    add_part(1, "p" + std::string(checks - 1, 'w'));
    add_part(1, "w" + std::string(checks - 1, 'p'));
  }
  EXPECT_EQ(total(), "128");
}

TEST_F(Scoring, ChecksCountByWeight) {
  add_part(2, "w");
  add_check('p', "", 3);
  EXPECT_EQ(total(), "1.5");
}

TEST_F(Scoring, AGroupPassesOnlyAsAWhole) {
  add_part(1, "p");
  add_check('p', "a");
  add_check('w', "a");
  add_check('p', "b");
  add_check('p', "b");
  EXPECT_EQ(total(), "0.6");
}

TEST_F(Scoring, TheVerdictIsThatOfTheFirstFailure) {
  add_part(1, "ptw");
  add_part(1, "pw");
  add_finding(Verdict::rule_broken, Decimal::whole(1), 0);
  add_part(1, "pw");
  add_finding(Verdict::rule_broken, Decimal::whole(1), 2);
  EXPECT_EQ(mark().parts[0].verdict, Verdict::time_limit);
  EXPECT_EQ(mark().parts[1].verdict, Verdict::rule_broken);
  EXPECT_EQ(mark().parts[2].verdict, Verdict::wrong_answer);
  EXPECT_EQ(total(), "0.33");
}

TEST_F(Scoring, PenaltiesAddUpAndStopAtZero) {
  add_part(2, "pp");
  add_finding(Verdict::rule_broken, {250'000}, 2);
  EXPECT_EQ(total(), "1.5");
  add_finding(Verdict::rule_broken, {900'000}, 2);
  EXPECT_EQ(total(), "0");
}

TEST_F(Scoring, AnUndecidedRuleIsPendingOnlyIfItCouldMatter) {
  add_part(1, "ww");
  add_finding(Verdict::pending, Decimal::whole(1), 2);
  EXPECT_EQ(total(), "0");
  add_part(1, "pw");
  add_finding(Verdict::pending, Decimal::whole(1), 2);
  EXPECT_EQ(mark().status, Mark::Status::pending);
  EXPECT_EQ(mark().score, std::nullopt);
  EXPECT_EQ(mark().parts[1].verdict, Verdict::pending);
}

TEST_F(Scoring, APartWithNoChecksIsNeitherZeroNorFull) {
  add_part(1, "");
  EXPECT_EQ(mark().status, Mark::Status::pending);
}

}  // namespace
}  // namespace grader
