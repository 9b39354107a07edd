#include "grader/store/marking.hpp"

#include <gtest/gtest.h>

#include <random>

namespace grader {
namespace {

/// One student, part by part.
class Marking : public testing::Test {
 protected:
  Marking() { ledger_.students.emplace_back().run.emplace(); }

  void add_part(const Fraction& points, const Fraction& share) {
    ledger_.parts.push_back({.name = std::to_string(ledger_.parts.size()), .points = points});
    ledger_.students.front().run->tallies.push_back({.share = share});
  }

  void override_last(Points points) { overrides_[{0, ledger_.parts.size() - 1}] = {points, "why"}; }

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

}  // namespace
}  // namespace grader
