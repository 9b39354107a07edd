#include "grader/output/pages/survey.hpp"

#include <gmock/gmock.h>

#include "grader/output/pages/fixture.hpp"

namespace grader::pages {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::Pair;

/// Adds the students in reverse, since the order must make no difference.
ClassFindings survey_of(const InventedClass& invented) {
  Survey survey(invented.results);
  for (std::size_t i = invented.results.students.size(); i-- > 0;) {
    survey.add(i, invented.results.evidence(invented.results.students[i]));
  }
  return survey.finish();
}

std::map<std::string, Students> queue_of(const InventedClass& invented) {
  std::map<std::string, Students> queue;
  for (const Concern& concern : survey_of(invented).concerns) {
    queue[concern.kind] = concern.students;
  }
  return queue;
}

const CheckEvidence no_file = stopped(1, Verdict::missing, {"missing.file", {{"file", "m.cpp"}}});

TEST(Survey, GroupsTheAnswersToEachCheck) {
  InventedClass invented;
  invented.add(2, {"7", "right"});
  invented.add(3, {"7", "8"});
  invented.add(1, {"9", "8"});
  invented.add(4, {"right", "right"});
  const ClassFindings findings = survey_of(invented);

  const auto& ways = findings.checks.at(0).ways;
  ASSERT_EQ(ways.size(), 2);
  EXPECT_THAT(ways[0].students, ElementsAre(0, 1, 2, 3, 4));
  EXPECT_EQ(ways[1].example.failure->got, "9\n");
  EXPECT_EQ(findings.checks.at(1).passed, 6);
}

TEST(Survey, OneMistakeIsOneGroupHoweverManyChecksShowIt) {
  InventedClass invented;
  invented.add(3, {"7", "8", "9", "0"});
  invented.add(1, {"1", "right", "right", "0"});
  invented.add(2, {"right", "right", "5", "right"});
  const auto clusters = survey_of(invented).clusters;
  ASSERT_EQ(clusters.size(), 2);
  EXPECT_THAT(clusters[0].students, ElementsAre(0, 1, 2));
  EXPECT_EQ(clusters[0].checks, 4);
  EXPECT_THAT(clusters[1].students, ElementsAre(4, 5));
  EXPECT_EQ(clusters[1].example.failure->got, "5\n");
}

TEST(Survey, AConstantIsNotGroupedWithAMistakeThatSometimesGivesIt) {
  InventedClass invented;
  invented.add(2, {"0", "right", "right", "right"});
  invented.add(1, {"0", "0", "0", "0"});
  const auto clusters = survey_of(invented).clusters;
  ASSERT_EQ(clusters.size(), 1);
  EXPECT_THAT(clusters[0].students, ElementsAre(0, 1));
}

TEST(Survey, TimeOutsAreAlikeWhateverTheyTookOrPrinted) {
  InventedClass invented;
  for (const std::string own : {"1.01", "1.02"}) {
    auto check = stopped(1, Verdict::time_limit, {"limit.cpu", {{"cpu", own}}});
    check.failure->got = own;
    invented.add({check});
  }
  EXPECT_EQ(survey_of(invented).checks.at(0).ways.size(), 1);
}

TEST(Survey, SuspectsACheckOnlyIfMostFailItInOneWay) {
  InventedClass invented;
  invented.add(3, {"7", "7", "7"});
  invented.add(1, {"7", "8", "right"});
  invented.add(2, {"right", "9", "right"});
  const auto checks = survey_of(invented).checks;
  EXPECT_TRUE(checks.at(0).is_suspect);
  EXPECT_FALSE(checks.at(1).is_suspect);
  EXPECT_FALSE(checks.at(2).is_suspect);
}

TEST(Survey, TwoStudentsAreNotMostOfAClass) {
  InventedClass invented;
  invented.add(2, {"7"});
  EXPECT_FALSE(survey_of(invented).checks.at(0).is_suspect);
}

TEST(Survey, ThoseWhoSkippedAnExerciseNeitherHideAWarningNorFormAGroup) {
  InventedClass invented;
  invented.add(3, {"7"});
  for (int i = 0; i < 5; ++i) {
    invented.add({no_file});
  }
  const ClassFindings findings = survey_of(invented);
  EXPECT_TRUE(findings.checks.at(0).is_suspect);
  EXPECT_THAT(findings.checks[0].ways.at(0).students, ElementsAre(0, 1, 2));
  EXPECT_EQ(findings.clusters.size(), 1);
}

TEST(Survey, AMissingFileIsSuspectOnlyIfNobodyHasIt) {
  InventedClass invented;
  for (int i = 0; i < 5; ++i) {
    invented.add({no_file});
  }
  EXPECT_TRUE(survey_of(invented).checks.at(0).is_suspect);
  invented.add(1, {"right"});
  EXPECT_FALSE(survey_of(invented).checks.at(0).is_suspect);
}

TEST(Survey, OneCauseIsOneWarning) {
  InventedClass invented;
  CheckEvidence dependent = answered(2, "7");
  dependent.failure->failed_step = answered(1, "7").step;
  for (int i = 0; i < 3; ++i) {
    invented.add({answered(1, "7"), dependent, answered(3, "7")});
  }
  const auto checks = survey_of(invented).checks;
  EXPECT_TRUE(checks.at(1).echoes_another);
  EXPECT_FALSE(checks.at(2).echoes_another);
}

TEST(Survey, ACheckCountsOnlyThoseWhoHaveIt) {
  InventedClass invented;
  invented.add(5, {"right"});
  invented.add(2, {"right", "right"});
  invented.add(1, {"right", "7"});
  invented.add({stopped(1, Verdict::pending, {"manual"})});
  const auto checks = survey_of(invented).checks;
  EXPECT_EQ(checks.at(0).given, 8);
  EXPECT_EQ(checks.at(1).given, 3);
  EXPECT_EQ(checks.at(1).passed, 2);
}

TEST(Survey, ACheckDoesNotCorrelateWithItself) {
  InventedClass invented;
  for (const std::string first : {"right", "7"}) {
    invented.add(5, {first, "right"});
    invented.add(5, {first, "7"});
  }
  // Against the whole mark it would be 0.71.
  EXPECT_NEAR(survey_of(invented).checks.at(0).discrimination.estimate->r, 0, 1e-6);
}

TEST(Review, JustUnderIsWithinATwentiethOfFullMarks) {
  InventedClass invented;
  for (const int hundredths : {449, 450, 499, 500, 660}) {
    invented.add({answered(1, "right")}).score = Points{hundredths};
  }
  EXPECT_THAT(queue_of(invented), ElementsAre(Pair("near_miss", ElementsAre(1, 2))));
  invented.results.pass_mark = Points{700};
  EXPECT_THAT(queue_of(invented), ElementsAre(Pair("near_miss", ElementsAre(4))));
}

TEST(Review, NoMarkIsNotAZero) {
  InventedClass invented;
  invented.add({no_file});
  for (const auto status :
       {Mark::Status::absent, Mark::Status::pending, Mark::Status::not_graded}) {
    StudentResult& student = invented.add({});
    student.status = status;
    student.score.reset();
  }
  EXPECT_THAT(queue_of(invented),
              ElementsAre(Pair("absent", ElementsAre(1)), Pair("not_graded", ElementsAre(3)),
                          Pair("pending", ElementsAre(2)), Pair("zero", ElementsAre(0))));
}

TEST(Review, AnOverrideSettlesAPartUntilItGoesStale) {
  InventedClass invented;
  StudentResult& student =
      invented.add({answered(1, "right"), stopped(2, Verdict::time_limit, {"limit.part"})});
  invented.evidence_of(student).parts[0].rules = {{"lazy", Verdict::pending, {"rule.lazy"}}};
  EXPECT_THAT(queue_of(invented),
              ElementsAre(Pair("rules", ElementsAre(0)), Pair("time", ElementsAre(0))));
  student.parts[0].overridden = {.reason = "seen"};
  EXPECT_THAT(queue_of(invented), IsEmpty());
  student.parts[0].overridden->is_stale = true;
  EXPECT_THAT(queue_of(invented), ElementsAre(Pair("stale", ElementsAre(0))));
}

}  // namespace
}  // namespace grader::pages
