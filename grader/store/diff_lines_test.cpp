#include "grader/store/diff_lines.hpp"

#include <gtest/gtest.h>

#include "grader/util/text.hpp"

namespace grader {
namespace {

std::string diff_as_read(const std::string& diff) {
  std::string text;
  for (const auto& [file, line, removed, added] : read_diff(diff)) {
    text += file + ":" + std::to_string(line) + " [" + join(removed, "|") + "] [" +
            join(added, "|") + "]\n";
  }
  return text;
}

TEST(DiffLines, ShowTheCodeAsAnEditorWould) {
  EXPECT_EQ(
      diff_as_read("--- a.c\n+++ a.c\n@@ -1,3 +1,4 @@\n"
                   "-\xef\xbb\xbfint x\r\n+\xef\xbb\xbfint x;\r\n {\r\n"
                   "-\tf() // n\xfa\n\\ No newline at end of file\n+\tif (x)\r\n+\t\tf()\r\n"),
      "a.c:1 [int x] [int x;]\na.c:3 [f() // nú] [if (x)|    f()]\n");
}

TEST(DiffLines, ExpandATabToTheNextStop) {
  EXPECT_EQ(diff_as_read("--- a.c\n+++ a.c\n@@ -1 +1 @@\n-a\tb\n+é=c\tb\n"),
            "a.c:1 [a   b] [é=c b]\n");
}

TEST(DiffLines, TellCodeFromTheHeadingOfTheNextFile) {
  EXPECT_EQ(diff_as_read("--- a.c\n+++ a.c\n@@ -7 +7 @@\n--- i;\n+++ i;\n"
                         "--- b.h\n+++ b.h\n@@ -2,0 +3,1 @@\n+};\n"),
            "a.c:7 [-- i;] [++ i;]\nb.h:3 [] [};]\n");
}

}  // namespace
}  // namespace grader
