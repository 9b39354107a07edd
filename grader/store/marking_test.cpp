#include "grader/store/marking.hpp"

#include <gtest/gtest.h>

#include <optional>
#include <random>

namespace grader {
namespace {

/// One student, part by part.
class Marking : public testing::Test {
 protected:
  Marking() {
    ledger_.students.emplace_back().run.emplace();
    ledger_.students.front().id = "ada";
  }

  void add_part(const Fraction& points, const Fraction& share) {
    ledger_.parts.push_back({.name = std::to_string(ledger_.parts.size()), .points = points});
    ledger_.students.front().run->tallies.push_back({.share = share});
  }

  void override_last(Points points) { overrides_[{0, ledger_.parts.size() - 1}] = {points, "why"}; }

  void give_last_an_item(Points points) {
    const std::string& part = ledger_.parts.back().name;
    const std::string id = std::to_string(ledger_.decisions.size());
    ledger_.decisions.insert({Decision::Kind::item, "", part, id, points});
    ledger_.decisions.insert({Decision::Kind::applied, "ada", part, id});
  }

  void make_late(int days, const LateRates& rates) {
    ledger_.late_rates = rates;
    ledger_.students.front().lateness = {.days = days};
  }

  StudentResult student() const { return marks_of(ledger_, overrides_).students.front(); }

 private:
  Ledger ledger_;
  Overrides overrides_;
};

TEST_F(Marking, AnotherScaleConvertsTheExactSumAndNotTheRoundedOne) {
  add_part({1, 1}, {5, 6});
  EXPECT_EQ(student().score, Points{83});
  EXPECT_EQ(student().out_of({10'000}), Points{8333});
}

TEST_F(Marking, ItemsAreSummedBeforeThePartIsKeptWithinItsPoints) {
  add_part({1, 1}, {1, 2});
  give_last_an_item({-100});
  give_last_an_item({75});
  EXPECT_EQ(student().score, Points{25});
}

TEST_F(Marking, ItemsWorthAllThatAPartShowsAreFullMarks) {
  add_part({1, 3}, {});
  give_last_an_item({33});
  EXPECT_EQ(student().out_of({1000}), Points{1000});
}

TEST_F(Marking, LatenessTakesItsShareOfTheExactSum) {
  add_part({1, 1}, {1, 3});
  make_late(1, {{1, 2}, {1, 1}});
  EXPECT_EQ(student().out_of({10'000}), Points{1667});
  make_late(9, {{1, 2}, {1, 1}, true});
  EXPECT_EQ(student().score, Points{});
  EXPECT_EQ(student().late.value().points, Points{33});
}

TEST_F(Marking, NoScaleRoundsUpToFullMarks) {
  add_part({100, 1}, {1999, 2000});
  EXPECT_EQ(student().score, Points{9995});
  EXPECT_EQ(student().out_of({100}), Points{99});
}

TEST_F(Marking, AnOverrideOfAllThatAPartShowsIsFullMarks) {
  for (int i = 0; i < 3; ++i) {
    add_part({1, 3}, {});
    override_last({33});
  }
  EXPECT_EQ(student().score, Points{100});
  EXPECT_EQ(student().out_of({1000}), Points{1000});
}

TEST_F(Marking, AnAssignmentWorthNothingIsZeroOnAnyScale) {
  add_part({}, {1, 2});
  EXPECT_EQ(student().out_of({1000}), Points{});
}

TEST_F(Marking, OnItsOwnScaleAMarkIsItsScore) {
  std::mt19937 random(7);
  const auto up_to = [&](int most) { return std::uniform_int_distribution(1, most)(random); };
  for (int i = 0; i < 50; ++i) {
    const int checks = up_to(200);
    add_part({up_to(3'000'000), Decimal::scale}, {up_to(checks), checks});
    const StudentResult result = student();
    EXPECT_EQ(result.out_of(result.max), result.score);
    EXPECT_EQ(result.score == result.max, result.earned == result.possible);
  }
}

/// A class of one student who has no run, with a tested part and then a second part.
Ledger without_run(Mark::Status status, bool is_second_manual) {
  Ledger ledger{.parts = {{.name = "twice", .points = {1, 1}},
                          {.name = "style", .points = {1, 1}, .manual = is_second_manual}}};
  ledger.students.emplace_back().status = status;
  ledger.students.back().reason = Message{"why"};
  return ledger;
}

std::optional<Points> total(const Ledger& ledger, const Overrides& overrides) {
  return marks_of(ledger, overrides).students.front().score;
}

TEST(MarkingWithoutARun, AnAbsentStudentNeedsOneOverrideAndEveryPartMarkedByHand) {
  const Override half{{50}, "why"};
  EXPECT_FALSE(total(without_run(Mark::Status::absent, false), {}).has_value());
  EXPECT_EQ(total(without_run(Mark::Status::absent, false), {{{0, 0}, half}}), Points{50});
  EXPECT_FALSE(total(without_run(Mark::Status::absent, true), {{{0, 0}, half}}).has_value());
  EXPECT_EQ(total(without_run(Mark::Status::absent, true), {{{0, 1}, half}}), Points{50});
}

TEST(MarkingWithoutARun, APartThatWasNotGradedNeverCountsAsZero) {
  const Override half{{50}, "why"};
  for (const auto status : {Mark::Status::pending, Mark::Status::not_graded}) {
    const Ledger ledger = without_run(status, false);
    EXPECT_FALSE(total(ledger, {{{0, 0}, half}}).has_value());
    EXPECT_EQ(total(ledger, {{{0, 0}, half}, {{0, 1}, half}}), Points{100});
  }
}

}  // namespace
}  // namespace grader
