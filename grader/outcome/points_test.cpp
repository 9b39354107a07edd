#include "grader/outcome/points.hpp"

#include <gtest/gtest.h>

#include <random>

namespace grader {
namespace {

TEST(PointsText, KeepsTheSignOfLessThanAPoint) {
  EXPECT_EQ(Points{-5}.text(), "-0.05");
  EXPECT_EQ(Points{-1000}.text(), "-10");
}

// Scaling by a long fraction takes each operation through the numbers of any size.
TEST(Fractions, SmallOnesAgreeWithLargeOnes) {
  const Fraction huge = Fraction::parse("1000000000000000000000000000057");
  std::mt19937_64 random(1);
  const auto draw = [&] {
    const std::int64_t most = random() % 2 == 0 ? 12 : 2'000'000'000;
    return Fraction(std::uniform_int_distribution<std::int64_t>(-most, most)(random),
                    std::uniform_int_distribution<std::int64_t>(1, most)(random));
  };
  for (int i = 0; i < 2000; ++i) {
    const Fraction a = draw();
    const Fraction b = draw();
    ASSERT_EQ(a, Fraction::parse(a.text()));
    ASSERT_EQ(a + b, (a * huge + b * huge) / huge);
    ASSERT_EQ(a - b, (a * huge - b * huge) / huge);
    ASSERT_EQ(a * b, a * huge * b / huge);
    ASSERT_EQ(a < b, a * huge < b * huge);
    if (Fraction() < a) {
      ASSERT_EQ(a.nearest(), (a + Fraction(1, 1) / huge).nearest());
    }
  }
}

}  // namespace
}  // namespace grader
