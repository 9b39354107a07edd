#include "grader/util/edit_script.hpp"

#include <gmock/gmock.h>

#include "grader/util/text.hpp"

namespace grader {
namespace {

std::string diff(std::string_view from, std::string_view to) {
  std::string text;
  for (const auto& [kind, line] : edit_script(lines_of(from), lines_of(to))) {
    text += kind == LineEdit::Kind::kept ? " " : kind == LineEdit::Kind::added ? "+" : "-";
    text += line;
  }
  return text;
}

TEST(EditScript, KeepsTheMostLinesAndRemovesBeforeItAdds) {
  EXPECT_EQ(diff("a\nb\nc\n", "a\nx\nc\n"), " a-b+x c");
  EXPECT_EQ(diff("a\nb\nc\n", "c\na\nb\n"), "+c a b-c");
}

TEST(EditScript, EitherTextMayBeEmpty) {
  EXPECT_EQ(diff("", "a\n"), "+a");
  EXPECT_EQ(diff("a\n", ""), "-a");
}

}  // namespace
}  // namespace grader
