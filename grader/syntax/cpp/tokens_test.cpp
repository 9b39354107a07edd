#include "grader/syntax/cpp/tokens.hpp"

#include <gmock/gmock.h>

namespace grader {
namespace {

using testing::ElementsAre;

std::vector<std::string_view> texts(std::string_view source) {
  std::vector<std::string_view> found;
  for (const Token& token : tokenize(source)) {
    found.push_back(token.text);
  }
  return found;
}

TEST(CppTokens, LeavesOutComments) {
  EXPECT_THAT(texts("a /* } */ :: // }\\\n }\n-> b"), ElementsAre("a", "::", "->", "b"));
}

TEST(CppTokens, KeepsACommentThatNeverEnds) {
  EXPECT_THAT(texts("a /*/ }\n}"), ElementsAre("a", "/*/ }\n}"));
}

TEST(CppTokens, KeepsLiteralsWhole) {
  EXPECT_THAT(texts(R"cpp("}\"//" '\'' 1'000.5 u8R"x(})")x"
                          })cpp"),
              ElementsAre(R"("}\"//")", R"('\'')", "1'000.5", R"cpp(u8R"x(})")x")cpp", "}"));
}

TEST(CppTokens, AnOpenQuoteEndsWithItsLine) {
  EXPECT_THAT(texts("\"a }\n}"), ElementsAre("\"a }", "}"));
}

TEST(CppTokens, ADirectiveIsOneToken) {
  EXPECT_THAT(texts("#define A {\\\n \"/*\"\nb # c"),
              ElementsAre("#define A {\\\n \"/*\"", "b", "#", "c"));
}

TEST(CppTokens, LeavesOutWhatIsSwitchedOff) {
  EXPECT_THAT(texts("#if 0\n#ifdef A\n{\n#else\n{\n#endif\n#else\na\n#endif"),
              ElementsAre("#else", "a", "#endif"));
}

TEST(CppTokens, CountsColumnsInBytes) {
  const Token last = tokenize("a\n\tnúvol b").back();
  EXPECT_EQ(last.start, (Position{2, 9}));
  EXPECT_EQ(last.end, (Position{2, 10}));
  EXPECT_FALSE(last.starts_line);
}

TEST(CppTokens, FindsADirectivesSubject) {
  EXPECT_EQ(parse_directive("# include <a/b> // c").subject, "<a/b>");
  EXPECT_EQ(parse_directive("#include\"a b.h\"").subject, "\"a b.h\"");
  EXPECT_EQ(parse_directive("#define F(x) x").subject, "F");
  EXPECT_EQ(parse_directive("#include \"open").subject, "");
  EXPECT_EQ(parse_directive("#").name, "");
}

}  // namespace
}  // namespace grader
