#include "grader/output/pages/comparison.hpp"

#include <gmock/gmock.h>

#include <random>

#include "grader/util/unicode.hpp"

namespace grader::pages {
namespace {

using Kind = LineDiff::Row::Kind;
using testing::ElementsAre;
using testing::HasSubstr;

std::string drawn(const ShownLine& line) {
  if (line.number == 0) {
    return "none";
  }
  return line.before + (line.changed.empty() ? "" : "«" + line.changed + "»") + line.after;
}

std::vector<std::string> drawn(std::string_view wanted, std::string_view got) {
  std::vector<std::string> rows;
  for (const auto& row : compare(wanted, got).rows) {
    rows.push_back(row.kind == Kind::gap    ? "gap " + std::to_string(row.left_out)
                   : row.kind == Kind::same ? drawn(row.got)
                                            : drawn(row.wanted) + " | " + drawn(row.got));
  }
  return rows;
}

std::string repeated(std::string_view piece, int times) {
  std::string text;
  while (times-- > 0) {
    text += piece;
  }
  return text;
}

TEST(LineDiff, MarksWholeWords) {
  EXPECT_THAT(drawn("[1, 120, 3]\n", "[1, 130, 3]\n"),
              ElementsAre("[1, «120», 3] | [1, «130», 3]"));
  EXPECT_THAT(drawn("el núvol.", "el nùvol."), ElementsAre("el «núvol». | el «nùvol»."));
}

TEST(LineDiff, SpellsOutWhatTheEyeWouldMiss) {
  EXPECT_THAT(drawn("a b\n", "a b \n"), ElementsAre("a b | a b«␣»"));
  EXPECT_THAT(drawn("a b\n", "a b\r\n"), ElementsAre("a b | a b«\\r»"));
  EXPECT_THAT(drawn("a b", "a  b"), ElementsAre("a b | a «␣»b"));
  EXPECT_THAT(drawn("a b", "a\tb"), ElementsAre("a« »b | a«\\t»b"));
  EXPECT_THAT(drawn("1 0", "1\u00a00"), ElementsAre("«1 0» | «1\\u00a00»"));
  EXPECT_THAT(drawn("é", "e\u0301"), ElementsAre("«é» | «e\\u0301»"));
  EXPECT_THAT(drawn("x 1 ", "y 1 "), ElementsAre("«x» 1␣ | «y» 1␣"));
  EXPECT_TRUE(compare("a\n", "a").only_last_newline_differs);
}

TEST(LineDiff, AMissingLineDoesNotShiftTheRest) {
  EXPECT_THAT(drawn("a\nb\nc\nd\n", "a\nc\nx\ny\n"),
              ElementsAre("a", "«b» | none", "c", "«d» | «x»", "none | «y»"));
  EXPECT_THAT(drawn("a\n", ""), ElementsAre("«a» | none"));
}

TEST(LineDiff, FindsADifferenceFarIntoALongText) {
  const std::string start = repeated("same\n", 5000);
  EXPECT_THAT(drawn(start + "1\n" + start, start + "2\n" + start),
              ElementsAre("gap 4998", "same", "same", "«1» | «2»", "same", "same", "gap 4998"));
}

TEST(LineDiff, CutsALongLineAroundItsDifferenceAndBetweenCharacters) {
  for (const std::string shift : {"", "x"}) {
    const std::string run = shift + repeated("ú", 5000);
    const auto around = [&](const char* middle) { return (run + middle).append(run); };
    const std::string row = drawn(around(" 1 "), around(" 2 ")).at(0);
    EXPECT_THAT(row, HasSubstr("ú «2» "));
    EXPECT_THAT(row + drawn("", run).at(0), testing::Not(HasSubstr("\\x")));
    EXPECT_LT(row.size(), 1000);
  }
}

TEST(LineDiff, AnyTwoTextsGivePrintableRowsThatShowADifferenceIfThereIsOne) {
  const std::vector<std::string> pieces = {
      "a", "b", " ", "\n", "\n", "\r", "ú", "ù", "\xff", "\xc3", std::string(1, '\0')};
  std::mt19937 random(1);
  const auto any_text = [&] {
    std::string text;
    for (auto left = random() % 12; left > 0; --left) {
      text += pieces[random() % pieces.size()];
    }
    return text + "\n";
  };
  for (int i = 0; i < 3000; ++i) {
    const std::string shared = any_text();
    const std::string wanted = shared + any_text();
    const std::string got = i % 10 == 0 ? wanted : shared + any_text();
    bool differs = false;
    for (const auto& row : compare(wanted, got).rows) {
      const std::string both = drawn(row.wanted) + drawn(row.got);
      ASSERT_EQ(printable_line(both), both);
      ASSERT_EQ(row.kind == Kind::different, drawn(row.wanted) != drawn(row.got)) << both;
      differs = differs || row.kind == Kind::different;
    }
    ASSERT_EQ(differs, wanted != got);
  }
}

}  // namespace
}  // namespace grader::pages
