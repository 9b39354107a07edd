#include "grader/run/near_miss.hpp"

#include <gtest/gtest.h>

namespace grader {
namespace {

std::string key(std::string_view want, std::string_view got) {
  return near_miss(want, got).value_or(Message{"none"}).key;
}

TEST(NearMiss, NamesTheOneWayInWhichTwoAnswersDiffer) {
  EXPECT_EQ(key("[1, 2, 3]\n", "[2, 1, 3]\n"), "hint.order.items");
  EXPECT_EQ(key("[(1, 'a'), 2]\n", "[2, (1, 'a')]\n"), "hint.reversed.items");
  EXPECT_EQ(key("a\nb\nc\n", "b\na\nc\n"), "hint.order.lines");
  EXPECT_EQ(key("[1, 2]\n", "(1, 2)\n"), "hint.list");
  EXPECT_EQ(key("12\n", "'12'\n"), "hint.is_text");
  EXPECT_EQ(key("'Núvol'\n", "'NÚVOL'\n"), "hint.case");
  EXPECT_EQ(key("'núvol'\n", "'nuvol'\n"), "hint.accents");
  EXPECT_EQ(key("'núvol'\n", "'Nuvol'\n"), "hint.case_and_accents");
  EXPECT_EQ(key("'núvol'\n", "'nu\u0301vol'\n"), "hint.composition");
  EXPECT_EQ(key("a b\n", "a\u00a0b \r\n"), "hint.space");
  EXPECT_EQ(key("a\nb\n", "x\na\nx\nb\n"), "hint.extra_lines");
}

TEST(NearMiss, SaysNothingOfAnyOtherDifference) {
  EXPECT_EQ(key("[1, 1, 2]\n", "[1, 2, 2]\n"), "none");
  EXPECT_EQ(key("[1, 2]\n", "(2, 1)\n"), "none");
  EXPECT_EQ(key("12\n", "21\n"), "none");
  EXPECT_EQ(key("{1: 2}\n", "{2: 1}\n"), "none");
  EXPECT_EQ(key("a\n", ""), "none");
  EXPECT_EQ(key("a\n", "\xff\n"), "none");
}

}  // namespace
}  // namespace grader
