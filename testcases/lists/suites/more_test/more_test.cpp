#include <gtest/gtest.h>

#include <stdexcept>
#include <string>

#include "list.hpp"
#include "ratio.hpp"

TEST(ListTest, GrowsAgainOnceEmptied) {
  List<int> list;
  list.push_back(271);
  list.pop_front();
  EXPECT_TRUE(list.empty());
  EXPECT_THROW(list.pop_front(), std::out_of_range);
  list.push_back(828);
  EXPECT_EQ(list.at(0), 828);
}

TEST(ListTest, GrowsAtTheEndOnceReversed) {
  List<int> list;
  list.push_back(161);
  list.push_back(803);
  list.reverse();
  list.push_back(398);
  EXPECT_EQ(list.at(1), 161);
  EXPECT_EQ(list.at(2), 398);
}

TEST(ListTest, AssignsOverOldItems) {
  List<int> list;
  List<int> other;
  list.push_back(577);
  other.push_back(215);
  other.push_back(664);
  list = other;
  other.pop_front();
  ASSERT_EQ(list.size(), 2U);
  EXPECT_EQ(list.at(0), 215);
}

TEST(ListTest, SurvivesAssignmentToItself) {
  List<int> list;
  const List<int>& same = list;
  list.push_back(141);
  list = same;
  ASSERT_EQ(list.size(), 1U);
  EXPECT_EQ(list.at(0), 141);
}

TEST(ListTest, HoldsWords) {
  List<std::string> words;
  words.push_back("marmalade");
  words.push_back("quince");
  words.reverse();
  EXPECT_EQ(words.at(0), "quince");
}

TEST(RatioTest, KeepsTheSignOnTop) {
  EXPECT_EQ(maths::Ratio(14, -49).text(), "-2/7");
  EXPECT_TRUE(maths::Ratio(1, -13) < maths::Ratio(0, 13));
}

TEST(RatioTest, RefusesAZeroDenominator) {
  EXPECT_THROW(maths::Ratio(17, 0), std::invalid_argument);
  EXPECT_EQ(maths::Ratio(34, 17).text(), "2");
}
