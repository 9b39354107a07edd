#include "grader/feedback/failure.hpp"

#include <gmock/gmock.h>

#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader {
namespace {

using testing::HasSubstr;

std::string difference(const std::string& wanted, const std::string& got) {
  return show_difference({"expected", wanted}, {"got", got}, Style());
}

TEST(Difference, PointsAtTheFirstCharacterThatDiffers) {
  EXPECT_EQ(difference("['é', 'ú']\n", "['é', 'ù']\n"),
            "  expected  ['é', 'ú']\n"
            "  got       ['é', 'ù']\n"
            "                   ^ first difference\n");
}

TEST(Difference, CutsLongLinesAroundIt) {
  const std::string same(500, 'a');
  const std::string shown = difference(same + "X" + same, same + "Y" + same);
  EXPECT_THAT(shown, HasSubstr("aXa"));
  EXPECT_THAT(shown, HasSubstr("aYa"));
  for (const auto line : lines_of(shown)) {
    EXPECT_LE(display_width(line), Style::columns);
  }
}

TEST(Difference, ShowsWhiteSpaceThatWouldNotShow) {
  EXPECT_THAT(difference("a\n", "a \n"), HasSubstr("a␣"));
  EXPECT_THAT(difference("a\n", "a\r\n"), HasSubstr("a\\r"));
  EXPECT_THAT(difference("a\n", "a\n\n"), HasSubstr("(empty line)"));
  EXPECT_THAT(difference("a\n", ""), HasSubstr("(nothing)"));
}

TEST(Difference, MarksTheLinesThatDiffer) {
  EXPECT_EQ(difference("a\nb\nc\n", "a\nx\nc\n"),
            "            - expected, + got\n"
            "              a\n"
            "            - b\n"
            "            + x\n"
            "              c\n");
}

}  // namespace
}  // namespace grader
