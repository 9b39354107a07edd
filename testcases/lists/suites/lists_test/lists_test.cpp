#include <gtest/gtest.h>

#include <stdexcept>

#include "list.hpp"
#include "ratio.hpp"

class ListTest : public testing::Test {
 protected:
  void SetUp() override {
    for (const int number : {3, 1, 4}) {
      numbers.push_back(number);
    }
  }

  List<int> numbers;
};

TEST_F(ListTest, KeepsItemsInOrder) {
  ASSERT_EQ(numbers.size(), 3U);
  EXPECT_EQ(numbers.at(0), 3);
  EXPECT_EQ(numbers.at(2), 4);
}

TEST_F(ListTest, PopsTheFront) {
  numbers.pop_front();
  ASSERT_EQ(numbers.size(), 2U);
  EXPECT_EQ(numbers.at(0), 1);
}

TEST_F(ListTest, RefusesAnIndexPastTheEnd) {
  EXPECT_THROW(numbers.at(3), std::out_of_range);
}

TEST_F(ListTest, Reverses) {
  numbers.reverse();
  EXPECT_EQ(numbers.at(0), 4);
  EXPECT_EQ(numbers.at(2), 3);
}

TEST_F(ListTest, CopiesDeeply) {
  List<int> copy = numbers;
  copy.pop_front();
  EXPECT_EQ(copy.size(), 2U);
  EXPECT_EQ(numbers.at(0), 3);
}

TEST(RatioTest, ReducesToLowestTerms) {
  const maths::Ratio ratio(6, 8);
  EXPECT_EQ(ratio.numerator(), 3);
  EXPECT_EQ(ratio.denominator(), 4);
}

TEST(RatioTest, Adds) {
  EXPECT_EQ((maths::Ratio(1, 2) + maths::Ratio(1, 3)).text(), "5/6");
}

TEST(RatioTest, Compares) {
  EXPECT_TRUE(maths::Ratio(1, 3) < maths::Ratio(1, 2));
  EXPECT_FALSE(maths::Ratio(1, 2) < maths::Ratio(2, 4));
}
