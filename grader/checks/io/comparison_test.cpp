#include "grader/checks/io/comparison.hpp"

#include <gtest/gtest.h>

#include <random>

#include "grader/checks/io/excerpt.hpp"
#include "grader/util/hash.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader::programs {
namespace {

using CompareBy = WholeProgram::CompareBy;
using Options = std::vector<std::string>;

class ComparisonTest : public testing::Test {
 public:
  fs::path file_with(const std::string& text) const {
    fs::path file = folder_ / sha256(text);
    if (!fs::exists(file)) {
      write_file(file, text);
    }
    return file;
  }

  bool accepts(CompareBy compare, const std::string& answer, const std::string& output,
               const Options& options = {}) const {
    return !first_difference(file_with(answer), file_with(output),
                             OutputRules::of(compare, options));
  }

  bool is_near(const std::string& answer, const std::string& output,
               const Options& options = {"float_tolerance", "0.01"}) const {
    return accepts(CompareBy::tokens, answer, output, options);
  }

 private:
  TempDir folder_;
};

std::string without_loose_ends(const std::string& text) {
  std::string kept;
  for (const auto line : split(text, '\n')) {
    kept.append(line.substr(0, line.find_last_not_of(" \t\r") + 1)).append("\n");
  }
  return kept.substr(0, kept.find_last_not_of('\n') + 1);
}

TEST_F(ComparisonTest, LinesAreEqualJustWhenTheyAreSoWithoutTheirLooseEnds) {
  std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp): the same cases each time
  const auto text = [&] {
    std::string made(random() % 5, ' ');
    for (char& byte : made) {
      byte = std::string_view("aaA \t\r\n\n").at(random() % 8);
    }
    return made;
  };
  for (int round = 0; round < 3000; ++round) {
    const std::string answer = text();
    const std::string output = text();
    ASSERT_EQ(accepts(CompareBy::lines, answer, output),
              without_loose_ends(answer) == without_loose_ends(output))
        << printable_line(answer) << " against " << printable_line(output);
    ASSERT_EQ(
        accepts(CompareBy::tokens, answer, output, {"case_sensitive", "space_change_sensitive"}),
        answer == output);
  }
}

TEST_F(ComparisonTest, TokensIgnoreWhiteSpaceAndTheCaseOfAsciiLetters) {
  EXPECT_TRUE(accepts(CompareBy::tokens, "Yes 1\n", "\n yES\v\f1"));
  EXPECT_FALSE(accepts(CompareBy::tokens, "Yes", "yes", {"case_sensitive"}));
  EXPECT_FALSE(accepts(CompareBy::tokens, "É", "é"));
  EXPECT_FALSE(accepts(CompareBy::tokens, "1 2", "12"));
  EXPECT_FALSE(accepts(CompareBy::tokens, "1", "1 2"));
  EXPECT_FALSE(accepts(CompareBy::tokens, "1", "1.0"));
  EXPECT_FALSE(accepts(CompareBy::tokens, "1", std::string("1\0", 2)));
}

TEST_F(ComparisonTest, EitherToleranceIsEnough) {
  EXPECT_TRUE(is_near("1000", "1009"));
  EXPECT_TRUE(is_near("0", "-.9e-2"));
  EXPECT_TRUE(is_near("200", "+2.E2"));
  EXPECT_FALSE(is_near("1000", "1011"));
  EXPECT_FALSE(is_near("1000", "1001", {"float_absolute_tolerance", "0.01"}));
  EXPECT_FALSE(is_near("0", "0.001", {"float_relative_tolerance", "0.01"}));
}

TEST_F(ComparisonTest, OnlyFiniteDecimalsAreNumbers) {
  for (const char* word : {"nan", "inf", "0x1", "1e", "1,0", "1.0.", "+-1", "1e999"}) {
    EXPECT_FALSE(is_near("1", word)) << word;
  }
  EXPECT_TRUE(is_near("nan", "NaN"));
  EXPECT_FALSE(is_near("inf", "infinity"));
}

TEST_F(ComparisonTest, LongWordsAndGapsAreComparedToTheirEnds) {
  for (const std::size_t size : {4095U, 4096U, 4097U, 65536U}) {
    const std::string word(size, '1');
    const std::string gap(size, ' ');
    EXPECT_TRUE(accepts(CompareBy::lines, word + "\nb", word + gap + "\nb"));
    EXPECT_FALSE(accepts(CompareBy::lines, "a" + gap + "b", "a" + gap + " b"));
    EXPECT_FALSE(accepts(CompareBy::tokens, word + "1", word + " 1"));
    EXPECT_FALSE(accepts(CompareBy::tokens, word + "1", word + "2"));
    EXPECT_FALSE(accepts(CompareBy::tokens, gap + " ", gap + "\t", {"space_change_sensitive"}));
    EXPECT_FALSE(is_near("x" + word + "1.0", "x" + word + "1.00"));
  }
}

TEST_F(ComparisonTest, ALongIdenticalStartChangesNothing) {
  for (std::size_t size = 65528; size < 65538; ++size) {
    const std::string start = "a " + std::string(size - 2, 'b');
    EXPECT_TRUE(is_near(start + " 1000.0", start + " 1000.9"));
    EXPECT_FALSE(is_near(start + " 1.50000", start + " 1.5000x"));
    EXPECT_TRUE(accepts(CompareBy::lines, start + "  \n c", start + "   \n c"));
    EXPECT_FALSE(accepts(CompareBy::lines, start + " \n  c", start + " \n  \n  c"));
  }
}

TEST_F(ComparisonTest, AnExcerptHasTheLinesAroundAByte) {
  const fs::path file = file_with("1\n2\n3\n4\n5\n6\n7\n8");
  EXPECT_EQ(excerpt_around(file, 0), "1\n2\n3\n");
  EXPECT_EQ(excerpt_around(file, 6), "2\n3\n4\n5\n6\n");
  EXPECT_EQ(excerpt_around(file, 15), "6\n7\n8");
  EXPECT_EQ(line_at(file, 6), 4U);
}

TEST_F(ComparisonTest, AnExcerptNeverSplitsACharacter) {
  std::string text;
  for (int count = 0; count < 400; ++count) {
    text += "ú€😀";
  }
  const fs::path file = file_with(text);
  EXPECT_TRUE(is_utf8(start_of(file)));
  for (std::size_t offset = 0; offset < 300; ++offset) {
    EXPECT_TRUE(is_utf8(excerpt_around(file, offset))) << offset;
  }
}

}  // namespace
}  // namespace grader::programs
