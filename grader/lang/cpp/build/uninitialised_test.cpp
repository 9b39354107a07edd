#include "grader/lang/cpp/build/uninitialised.hpp"

#include <gmock/gmock.h>

namespace grader {
namespace {

using testing::ElementsAre;

Uninitialised in_function(const std::string& body) {
  return Uninitialised::in({{"m.cpp", "int global;\nvoid f() {\n" + body + "\n}"}});
}

TEST(Uninitialised, LocalNumbersAreRefilledAndKeepTheirLines) {
  const auto found = in_function("long long a = g(1, 2), b, *p; for (bool c; c;) b += *p;");
  EXPECT_THAT(found.names, ElementsAre("b (m.cpp:3)", "p (m.cpp:3)", "c (m.cpp:3)"));
  EXPECT_EQ(
      found.refilled[0].text,
      "int global;\nvoid f() {\nlong long a = g(1, 2), b, *p; "
      "__builtin_memset((void*)&b, 127, sizeof b); for (bool c = 0x7f7f7f7f; c;) b += *p;\n}");
}

TEST(Uninitialised, WhatPlainlyGetsAValueNeedsNoSecondRun) {
  for (const char* body : {"int n; std::cin >> n;", "int n; scanf(\"%d\", &n);",
                           "int i; for (i = 0; i < 2; ++i) {}", "int n; n = 2;", "int unused;",
                           "static int n; ++n;", "int a[2] = {}; string s; return s;"}) {
    EXPECT_FALSE(in_function(body).on_stack) << body;
  }
}

TEST(Uninitialised, AValueThatIsGivenOnlySometimesDoes) {
  for (const char* body :
       {"int n; if (g()) n = 2;", "int n; if (g()) { n = 2; }", "int n; n = n + 1;",
        "char line[9];", "int n; g(1, &n);", "typedef long long L; L n; ++n;",
        "std::array<int, 2> a; cin >> a[0];"}) {
    EXPECT_TRUE(in_function(body).on_stack) << body;
  }
}

TEST(Uninitialised, AMemberMayLieAnywhere) {
  const std::string type = "struct Point { int x; int y = 0; };";
  const auto alone = Uninitialised::in({{"m.cpp", type}});
  EXPECT_TRUE(alone.on_heap && !alone.on_stack);
  EXPECT_EQ(alone.refilled[0].text, type);
  EXPECT_TRUE(
      Uninitialised::in({{"m.cpp", "void f() { Point p; g(p); }"}, {"m.h", type}}).on_stack);
}

}  // namespace
}  // namespace grader
