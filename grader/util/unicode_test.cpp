#include "grader/util/unicode.hpp"

#include <gtest/gtest.h>

#include <random>

namespace grader {
namespace {

using namespace std::string_literals;

TEST(DecodeText, ReadsEveryWayOfSavingAFileAlike) {
  const std::string clean = "a ú€\nb\n";
  for (const std::string& saved :
       {clean, "\xef\xbb\xbf" + clean, "a ú€\r\nb\r\n"s, "a ú€\rb\r"s, "a \xfa\x80\nb\n"s,
        "\xff\xfe\x61\0 \0\xfa\0\xac\x20\n\0b\0\n\0"s, "\xfe\xff\0a\0 \0\xfa\x20\xac\0\n\0b\0\n"s,
        "a\0 \0\xfa\0\xac\x20\n\0b\0\n\0"s}) {
    EXPECT_EQ(decode_text(saved), clean) << printable_line(saved);
  }
}

TEST(DecodeText, KeepsValidUtf8BesideAStrayByte) {
  EXPECT_EQ(decode_text("ú \xe9"), "ú é");
}

TEST(DecodeText, JoinsSurrogatePairs) {
  EXPECT_EQ(decode_text("\xff\xfe\x3d\xd8\x00\xde"s), "😀");
}

TEST(Printable, EscapesWhatATerminalWouldActOn) {
  EXPECT_EQ(printable("\xff\0\x1b[2J\r\n\u009bú"s), "\\xff\\x00\\x1b[2J\\r\n\\u009bú");
  EXPECT_EQ(printable_line("a\nb"), "a\\nb");
}

TEST(Abbreviate, CutsBetweenCharacters) {
  EXPECT_EQ(abbreviate("úúú", 3), "ú…");
  EXPECT_EQ(abbreviate("úúú", 6), "úúú");
}

TEST(Unicode, AnyBytesBecomeValidText) {
  std::mt19937 random(1);
  for (int round = 0; round < 2000; ++round) {
    std::string bytes(random() % 12, ' ');
    for (char& byte : bytes) {
      byte = static_cast<char>(random());
    }
    EXPECT_TRUE(is_utf8(decode_text(bytes)));
    EXPECT_TRUE(is_utf8(abbreviate(printable(bytes), random() % 12)));
  }
}

}  // namespace
}  // namespace grader
