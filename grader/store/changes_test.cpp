#include "grader/store/changes.hpp"

#include <gtest/gtest.h>

#include "grader/store/override_log.hpp"

namespace grader {
namespace {

/// A class of one student, with one part that is worth a point.
Ledger graded_with(const std::string& part, const Tally& tally) {
  Ledger ledger{.parts = {{.name = part, .exercise = "m", .points = {1, 1}, .version = part}}};
  ledger.students.push_back({StudentIdentity{"ada"}});
  ledger.students.back().run = {.tallies = {tally}};
  return ledger;
}

/// The part "old" has an override and a rubric item, and a regrade calls it "new".
class RenamedPart : public testing::TestWithParam<bool> {};

TEST_P(RenamedPart, KeepsItsOverrideLogAndKeepsItsRubricOnlyWithTheSameChecks) {
  const bool has_same_checks = GetParam();
  const Overrides given = {{{0, 0}, {{75}, "why"}}};
  Ledger before = graded_with("old", {.checks = 2});
  log_overrides(before, given);
  before.decisions.insert({Decision::Kind::item, "", "old", "1"});

  Ledger after = graded_with("new", {.checks = has_same_checks ? 2U : 3U});
  hand_on_decisions(before, after);
  EXPECT_TRUE(log_overrides(after, given).empty()) << "no override was deleted";
  ASSERT_EQ(after.override_log.size(), 1U);
  EXPECT_EQ(after.override_log.front().part, "new");
  EXPECT_EQ(after.decisions.begin()->part, has_same_checks ? "new" : "old");
}

INSTANTIATE_TEST_SUITE_P(Changes, RenamedPart, testing::Bool());

TEST(Changes, AMarkThatMovesIsListedAndRemembered) {
  Ledger after = graded_with("f", {.share = {1, 1}});
  OverrideSheet sheet;
  const Changes changes = succeed(graded_with("f", {.share = {1, 2}}), after, sheet, {});
  ASSERT_EQ(changes.moves.size(), 1U);
  EXPECT_EQ(changes.moves.front().after.score, Points{100});
  EXPECT_EQ(after.students.front().previous.value().score, Points{50});
}

TEST(Changes, AnOverrideHoldsAMarkWhileTheTestsChangeTheirs) {
  Ledger after = graded_with("f", {.share = {1, 1}});
  OverrideSheet sheet;
  sheet.set(after, {{{0, 0}, {{75}, "why"}}});
  const Changes changes = succeed(graded_with("f", {.share = {1, 2}}), after, sheet, {});
  EXPECT_TRUE(changes.moves.empty());
  ASSERT_EQ(changes.shielded.size(), 1U);
  EXPECT_EQ(changes.shielded.front().second.blanks.at("was"), "0.5");
  EXPECT_EQ(changes.shielded.front().second.blanks.at("is"), "1");
}

}  // namespace
}  // namespace grader
