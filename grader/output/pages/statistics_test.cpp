#include "grader/output/pages/statistics.hpp"

#include <gtest/gtest.h>

#include <random>

namespace grader::pages {
namespace {

using Reading = Discrimination::Reading;

/// Students from the weakest to the strongest. Those at a '+' pass.
std::vector<Response> ranked(std::string_view pattern) {
  std::vector<Response> responses;
  for (const char sign : pattern) {
    responses.push_back({sign == '+', static_cast<double>(responses.size())});
  }
  return responses;
}

TEST(Statistics, MeanAndMedianRoundHalfUp) {
  const std::vector<Points> marks = {{1000}, {0}, {102}, {101}};
  EXPECT_EQ(mean(marks), Points{301});
  EXPECT_EQ(median(marks), Points{102});
  EXPECT_EQ(median({{7}, {900}, {5}}), Points{7});
}

TEST(Statistics, APercentageIsNeverRoundedToNoneOrAll) {
  EXPECT_EQ(percentage(3999, 4000), 99);
  EXPECT_EQ(percentage(1, 4000), 1);
  EXPECT_EQ(percentage(5, 6), 83);
  EXPECT_EQ(percentage(6, 6), 100);
  EXPECT_EQ(percentage(0, 0), 0);
}

TEST(Bins, AreRoundAndTheLastHoldsFullMarks) {
  const Bins bins(Points{1000});
  EXPECT_EQ(bins.size(), 10);
  EXPECT_EQ(bins.index_of({499}), 4);
  EXPECT_EQ(bins.index_of({500}), 5);
  EXPECT_EQ(bins.index_of({1000}), 9);
  EXPECT_EQ(Bins(Points{300}).edge(1), Points{25});
  EXPECT_EQ(Bins(Points{0}).size(), 1);
}

TEST(Bins, EveryMarkLiesBetweenTheEdgesOfItsBin) {
  std::mt19937 random(1);
  for (int i = 0; i < 2000; ++i) {
    const Points max{static_cast<std::int64_t>(random() % (i % 2 == 0 ? 50 : 50'000))};
    const Points mark{static_cast<std::int64_t>(random()) % (max.hundredths + 1)};
    const Bins bins(max);
    const std::size_t index = bins.index_of(mark);
    ASSERT_LE(bins.size(), 12);
    ASSERT_EQ(bins.edge(bins.size()), max);
    ASSERT_LE(bins.edge(index), mark);
    ASSERT_TRUE(mark < bins.edge(index + 1) || mark == max);
  }
}

// The figures are from Python's statistics.correlation and math.atanh.
TEST(Discrimination, IsPearsonsCorrelationWithFishersInterval) {
  const auto [reading, estimate] = discrimination(ranked("---+--+-++++"));
  EXPECT_EQ(reading, Reading::good);
  EXPECT_NEAR(estimate->r, 0.6759, 1e-4);
  EXPECT_NEAR(estimate->low, 0.1667, 1e-4);
  EXPECT_NEAR(estimate->high, 0.9005, 1e-4);
}

TEST(Discrimination, ACheckThatOnlyWeakStudentsPassIsReversed) {
  EXPECT_EQ(discrimination(ranked("+++++-------")).reading, Reading::reversed);
}

TEST(Discrimination, ItTakesALargeClassToCallACheckWeak) {
  std::string pattern = "+--++--++--+";
  EXPECT_EQ(discrimination(ranked(pattern)).reading, Reading::unclear);
  while (pattern.size() < 100) {
    pattern += "+--+";
  }
  EXPECT_EQ(discrimination(ranked(pattern)).reading, Reading::weak);
}

TEST(Discrimination, GivesNoFigureWhereItWouldMeanNothing) {
  const std::vector<std::pair<std::string, Reading>> cases = {
      {"", Reading::too_few},
      {"----+++++", Reading::too_few},
      {"--++++++++++++++++++", Reading::too_few},
      {"++++++++++++", Reading::all_passed},
      {"------------", Reading::all_failed}};
  for (const auto& [pattern, expected] : cases) {
    const auto [reading, estimate] = discrimination(ranked(pattern));
    EXPECT_EQ(reading, expected) << pattern;
    EXPECT_FALSE(estimate) << pattern;
  }
  auto alike = ranked("------++++++");
  for (auto& each : alike) {
    each.rest = 0.1;
  }
  EXPECT_FALSE(discrimination(alike).estimate);
}

TEST(Discrimination, APerfectCorrelationHasAnInterval) {
  auto split = ranked("-----+++++");
  for (auto& each : split) {
    each.rest = each.passed ? 1 : 0;
  }
  EXPECT_NEAR(discrimination(split).estimate->low, 1, 1e-6);
}

}  // namespace
}  // namespace grader::pages
