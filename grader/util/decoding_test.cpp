#include "grader/util/decoding.hpp"

#include <gtest/gtest.h>

namespace grader {
namespace {

using namespace std::string_literals;

TEST(Decode, NamesTheEncodingUnlessItIsUtf8) {
  EXPECT_EQ(decode("\xef\xbb\xbfú").encoding, "");
  EXPECT_EQ(decode("ú \xe9").encoding, "Windows-1252");
  EXPECT_EQ(decode("\xff\xfe\xfa\0"s).encoding, "UTF-16");
  EXPECT_EQ(decode("\0x\0y"s).encoding, "UTF-16");
}

TEST(Decode, NeverReinterpretsValidUtf8) {
  EXPECT_EQ(decode("Ã©").text, "Ã©");
  EXPECT_EQ(decode("\xe9Ã©\x80").text, "éÃ©€");
}

TEST(Decode, ReadsTheUnassignedBytesOfWindows1252AsLatin1) {
  EXPECT_EQ(decode("\x81\x8d\x8f\x90\x9d").text, "\u0081\u008d\u008f\u0090\u009d");
}

TEST(Decode, DropsHalfACharacterAtTheEndOfUtf16) {
  EXPECT_EQ(decode("\xff\xfe"
                   "x\0\x3d\xd8y"s)
                .text,
            "x");
}

TEST(Decode, TakesNoOtherSignatureForAByteOrderMark) {
  EXPECT_EQ(decode("+/v8 x").text, "+/v8 x");
  EXPECT_EQ(decode("\xdd\x73\x66\x73").text, "Ýsfs");
}

TEST(Decode, ReadsUtf32AsTheImporterDoes) {
  EXPECT_EQ(decode("\xff\xfe\0\0\xfa\0\0\0"s).text, "ú");
}

TEST(Decode, ReadsALongTextOfWindows1252ToItsLastByte) {
  std::string expected;
  std::string bytes;
  for (int i = 0; i < 10'000; ++i) {
    expected += "é€x";
    bytes += "\xe9\x80x";
  }
  EXPECT_EQ(decode(bytes + "\xe9").text, expected + "é");
}

TEST(DecodeName, ReadsOtherBytesAsCodePage437) {
  EXPECT_EQ(decode_name("N\xa3ria"), "Núria");
  EXPECT_EQ(decode_name("Núria"), "Núria");
}

TEST(ToUtf8, AgreesWithPython) {
  EXPECT_EQ(to_utf8("\xe6", "cp437"), "\u00b5");
  EXPECT_EQ(to_utf8("\x80\x85", "cp874"), "€…");
  EXPECT_EQ(to_utf8("\\", "cp949"), "\\");
}

TEST(ToUtf8, GivesNothingForInvalidBytesOrAnUnknownCharset) {
  EXPECT_EQ(to_utf8("\xa4", "ISO-8859-15").value_or(""), "€");
  EXPECT_FALSE(to_utf8("\xa4", "ASCII").has_value());
  EXPECT_FALSE(to_utf8("x", "no-such-charset").has_value());
}

}  // namespace
}  // namespace grader
