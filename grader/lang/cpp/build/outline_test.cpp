#include <fmt/format.h>
#include <gmock/gmock.h>

#include <random>

#include "grader/lang/cpp/build/draft.hpp"
#include "grader/lang/cpp/build/scopes.hpp"
#include "grader/syntax/cpp/outline.hpp"

namespace grader {
namespace {

using testing::ElementsAre;

/// Each item as its name and lines, with `!` if it is unbalanced and `;` if it is unterminated.
std::vector<std::string> sketch(std::string_view source) {
  std::vector<std::string> items;
  for (const Item& item : outline(source)) {
    items.push_back(fmt::format(
        "{}{}{} {}-{}{}{}", item.owner, item.owner.empty() ? "" : "::", item.name, item.start.line,
        item.end.line, item.unbalanced ? "!" : "", item.unterminated ? ";" : ""));
  }
  return items;
}

const std::string sample = R"(#include <vector>
namespace a::b {
template <class T = int>
struct Box : Base<T> {
 public:
  Box() : x{1}, y(2) { start(); }
  bool operator()(int) const { return x.at("}"); }
  int x, y;
};
}
int Shelf::size() const try { return 1; } catch (...) { return 0; }
auto twice = [](int n) { return add(n, n); };
int table = fill(width());
auto deduced(int n) { return n; }
auto trailing(int n) -> int { return n; }
)";

TEST(Outline, FindsDefinitionsAndMembers) {
  EXPECT_THAT(sketch(sample),
              ElementsAre("include 1-1", "Box 3-9", "Box::Box 6-6", "Box::operator() 7-7",
                          "Box::y 8-8", "Shelf::size 11-11", "twice 12-12", "table 13-13",
                          "deduced 14-14", "trailing 15-15"));
}

TEST(Outline, AConstructorsBodyStartsWithItsInitialisers) {
  EXPECT_EQ(outline(sample).at(2).body->start, (Position{6, 9}));
}

TEST(Outline, TellsCallsFromThoseMadeAtStartup) {
  const auto items = outline(sample);
  EXPECT_THAT(items.at(6).calls, ElementsAre("add"));
  EXPECT_THAT(items.at(6).startup_calls, ElementsAre());
  EXPECT_THAT(items.at(7).startup_calls, ElementsAre("fill", "width"));
}

TEST(Outline, CanGiveNamespacesAndAccessLevels) {
  std::vector<std::string> found;
  for (const ScopedItem& item :
       scoped_outline("namespace a::b { class C { int x; public: int y; }; }\n"
                      "inline namespace v2 { namespace { struct S { int z; }; } }")) {
    found.push_back(item.name_space + (item.is_public ? "+" : "-") + item.name);
  }
  EXPECT_THAT(found, ElementsAre("a::b+C", "a::b-x", "a::b+y", "+S", "+z"));
}

TEST(Outline, KnowsWhenAResultIsDeduced) {
  EXPECT_TRUE(outline(sample).at(8).deduces_result);
  EXPECT_FALSE(outline(sample).at(9).deduces_result);
}

TEST(Outline, AMissingSemicolonDoesNotSwallowTheNextDefinition) {
  EXPECT_THAT(sketch("int f()\nstruct S {\n  int x\n  S() {}\n}\nint\ng() {}"),
              ElementsAre("f 1-1;", "S 2-5;", "S::x 3-3;", "S::S 4-4", "g 6-7"));
}

TEST(Outline, IndentationEndsWhatLacksABrace) {
  EXPECT_THAT(sketch("void f() {\n  if (x) {\n}\nvoid g() {}"), ElementsAre("f 1-3!", "g 4-4"));
  EXPECT_THAT(sketch("class C {\npublic:\n  int x;\nvoid g() {}"),
              ElementsAre("C 1-3!", "C::x 3-3", "g 4-4"));
}

TEST(Outline, AnExtraBraceStaysWithItsFunction) {
  EXPECT_THAT(sketch("void f() {\n  }\n  x();\n}\nvoid g() {}"), ElementsAre("f 1-4!", "g 5-5"));
  EXPECT_THAT(sketch("struct S {\n  void f() {\n    }\n  }\n  int x;\n};"),
              ElementsAre("S 1-6", "S::f 2-4!", "S::x 5-5"));
}

TEST(Outline, ABraceThatIsMissingOrExtraInANamespaceStaysWithItsDefinition) {
  EXPECT_THAT(sketch("namespace n {\nvoid f() {}\nvoid g() {\n  if (x) {\n}\n}\n#endif"),
              ElementsAre("f 2-2", "g 3-5!", "endif 7-7"));
  EXPECT_THAT(sketch("namespace n {\nvoid f() {\n  }\n  x();\n}\nvoid g() {}\n}"),
              ElementsAre("f 2-5!", "g 6-6"));
}

TEST(Outline, ANamespaceThatIsNeverClosedIsOneItem) {
  EXPECT_THAT(sketch("int a;\nnamespace n {\nint b;\n"), ElementsAre("a 1-1", " 2-3!"));
  EXPECT_THAT(sketch("namespace m {\nnamespace n {\nint b;\n}"), ElementsAre(" 1-4!"));
}

TEST(Outline, CopesWithLongRunsOfAnything) {
  for (const std::string piece :
       {"{", "}", "(", "<", "struct a {\n", "namespace {", "a\n", "f(){"}) {
    std::string source;
    while (source.size() < 10'000) {
      source += piece;
    }
    EXPECT_LE(outline(source).size(), source.size());
  }
}

std::string mangled(std::mt19937& random) {
  std::string source = sample;
  for (auto edits = 1 + random() % 12; edits > 0; --edits) {
    const auto piece = sample.substr(random() % sample.size(), random() % 12);
    source.replace(random() % (source.size() + 1), random() % 12, piece);
  }
  return source.substr(0, random() % (2 * source.size() + 1));
}

TEST(Outline, StaysInBoundsOnMangledSource) {
  std::mt19937 random(1);
  for (int round = 0; round < 5000; ++round) {
    const std::string source = mangled(random);
    std::size_t previous = 0;
    for (const Item& item : outline(source)) {
      const std::size_t body = item.body ? item.body->offset : item.begin_offset;
      ASSERT_TRUE(previous <= item.begin_offset && item.begin_offset <= body &&
                  body < item.end_offset && item.end_offset <= source.size())
          << source;
      previous = item.begin_offset;
    }
  }
}

TEST(Outline, LetsADraftRunOutOfThingsToSetAside) {
  std::mt19937 random(2);
  for (int round = 0; round < 1000; ++round) {
    const std::string source = mangled(random);
    Draft draft({{"m.cpp", source}});
    const Location place{"m.cpp",
                         {static_cast<int>(random() % 16), static_cast<int>(random() % 40)}};
    for (std::size_t tries = 0; draft.set_aside(place, {}); ++tries) {
      ASSERT_LT(tries, source.size()) << source;
      ASSERT_EQ(draft.files().size(), 1);
    }
  }
}

}  // namespace
}  // namespace grader
