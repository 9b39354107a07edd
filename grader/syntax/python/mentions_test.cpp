#include "grader/syntax/python/mentions.hpp"

#include <gmock/gmock.h>

namespace grader {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

TEST(Mentions, AreTheNamesOutsideAttributesStringsAndComments) {
  const Mentions found = mentions_in("a, b = c.d(e, 'g', r'h', 1.5)  # i");
  EXPECT_THAT(found.assigned, ElementsAre("a", "b"));
  EXPECT_THAT(found.used, ElementsAre("c", "e"));
}

TEST(Mentions, IncludeTheNamesInAnyFString) {
  EXPECT_THAT(mentions_in(R"(f'{a}' + F"{b}" + rf'{c}' + f"""{d}""" + f")").names,
              ElementsAre("a", "b", "c", "d"));
}

TEST(Mentions, TellWhatAStatementMayChange) {
  for (const char* source : {"a.m(b)", "a[0] = b", "a += b"}) {
    EXPECT_EQ(mentions_in(source).receiver, "a") << source;
    EXPECT_THAT(mentions_in(source).assigned, IsEmpty()) << source;
  }
  EXPECT_EQ(mentions_in("a(b)").receiver, "");
}

}  // namespace
}  // namespace grader
