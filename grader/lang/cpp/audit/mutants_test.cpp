#include "grader/lang/cpp/audit/audit.hpp"

#include <gmock/gmock.h>

#include <random>

#include "grader/syntax/cpp/values.hpp"

namespace grader::audit {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::IsSupersetOf;
using testing::Not;
using testing::UnorderedElementsAre;

const Truth cpp_truth = {"false", "true"};

/// What one line of a function's body becomes.
std::vector<std::string> changes_to(const std::string& line, const Truth& truth = cpp_truth) {
  std::vector<std::string> lines;
  for (const Mutant& mutant : mutants_of({"m.cpp", "void f() {\n  " + line + "\n}\n"}, truth)) {
    lines.push_back(mutant.signature.to);
  }
  return lines;
}

TEST(Mutants, ChangeOperatorsAndConstants) {
  EXPECT_THAT(changes_to("bool b = x <= y - 0x10u;"),
              UnorderedElementsAre("bool b = x < y - 0x10u;", "bool b = x >= y - 0x10u;",
                                   "bool b = x <= y + 0x10u;", "bool b = x <= y - 0x11u;",
                                   "bool b = x <= y - 0xFu;"));
  EXPECT_THAT(changes_to("double d = -1e-3;"),
              UnorderedElementsAre("double d = 1e-3;", "double d = -0.002;"));
  EXPECT_THAT(changes_to(R"(auto s = t + "a < b";  // 1 + 2)"), ElementsAre(R"(auto s = t + "";)"));
}

TEST(Mutants, LeaveTypesAndDiagnosticsAlone) {
  EXPECT_THAT(changes_to("std::map<int, std::vector<Card*>> m; const Card& c = *p;"), IsEmpty());
  EXPECT_THAT(changes_to("auto&& [a, b] = static_cast<Pair&&>(p); Card* q = &c;"), IsEmpty());
  EXPECT_THAT(changes_to(R"(assert(n > 0); std::cerr << (n ? "a" : "b");)"), IsEmpty());
}

TEST(Mutants, TellComparisonsFromTemplates) {
  EXPECT_THAT(changes_to("bool b = i<n&&j>m;"),
              IsSupersetOf({"bool b = i<=n&&j>m;", "bool b = i<n&&j>=m;", "bool b = i<n||j>m;",
                            "bool b = true&&j>m;", "bool b = i<n&&true;"}));
  EXPECT_THAT(changes_to("bool b = i < n >> 1;"),
              IsSupersetOf({"bool b = i <= n >> 1;", "bool b = i < n << 1;"}));
}

TEST(Mutants, DropStatementsAndBranches) {
  EXPECT_THAT(changes_to("if (ok(x)) g(); else h();"),
              UnorderedElementsAre("if (false) g(); else h();", "if (true) g(); else h();",
                                   "if (!(ok(x))) g(); else h();", "if (ok(x)) ; else h();",
                                   "if (ok(x)) g(); else ;"));
  EXPECT_THAT(changes_to("switch (n) { case a: return x; default: return y; }"),
              UnorderedElementsAre("switch (n) { default: return y; }",
                                   "switch (n) { case a: ; default: return y; }"));
  EXPECT_THAT(changes_to("for (int x : v) { g(x); }"),
              UnorderedElementsAre("for (int x : v) { }", "for (int x : v) { g(x); break; }"));
  EXPECT_THAT(changes_to("auto l = [&] { g(); };"), ElementsAre("auto l = [&] { };"));
  EXPECT_THAT(changes_to("int n = a || b ? c : d;", {"0", "1"}), Contains("int n = 0 ? c : d;"));
}

TEST(Mutants, MoveTheEndsOfRanges) {
  EXPECT_THAT(changes_to("sort(g.rows[i].begin(), p->end());"),
              IsSupersetOf({"sort(std::next(g.rows[i].begin()), p->end());",
                            "sort(g.rows[i].begin(), std::prev(p->end()));"}));
}

TEST(Mutants, AreDistinct) {
  EXPECT_THAT(changes_to("g(); g();"), ElementsAre("g();"));
  EXPECT_THAT(changes_to("if (true) g();"), Not(Contains("if (true) g();")));
}

TEST(Mutants, KeepTheirSignaturesWhenLinesMove) {
  const auto before = mutants_of({"m.cpp", "void f() {\n  n+=1;\n  g();\n  n+=1;\n}"}, cpp_truth);
  const auto after = mutants_of(
      {"m.cpp", "// New.\nvoid f()\n{\n    n += 1;  // One.\n\n    g();\n    n += 1;\n}"},
      cpp_truth);
  ASSERT_EQ(before.size(), after.size());
  for (std::size_t i = 0; i < before.size(); ++i) {
    for (std::size_t j = 0; j < after.size(); ++j) {
      EXPECT_EQ(before[i].signature.matches(after[j].signature), i == j);
    }
  }
}

TEST(Mutants, OfAnyTextLieWithinIt) {
  const std::vector<std::string> words = {
      "(",  ")",   "{",   "}",    "[",     "]",      ";",     ":", "?",    "<",   ">",
      "&&", "if",  "for", "case", "while", "return", "x",     ".", "size", "1e",  "0",
      "\n", "\"a", "'",   "-",    "::",    "f()",    "begin", "=", "#if",  "cerr"};
  std::mt19937 engine(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp): the same cases in every run
  for (int round = 0; round < 3000; ++round) {
    std::string text = "int f() { ";
    for (int count = 0; count < 14; ++count) {
      text += words[engine() % words.size()] + " ";
    }
    text += "}";
    for (const Mutant& mutant : mutants_of({"m.cpp", text}, cpp_truth)) {
      ASSERT_LE(mutant.edit.offset + mutant.edit.length, text.size()) << text;
      ASSERT_NE(mutant.edit.applied_to(text), text);
    }
  }
}

Type type_of(const std::string& annotation) {
  return parse_declaration("f() -> " + annotation).result;
}

TEST(Values, AreSpeltInBothLanguages) {
  EXPECT_THAT(values_in(R"({1: ['a"\xe9'], 2: []})", type_of("dict[int, list[str]]")),
              ElementsAre(Spellings{R"({1: ['a"\xe9'], 2: []})",
                                    R"({{1, {std::string("a\"\u00e9")}}, {2, {}}})"}));
  EXPECT_THAT(values_in("[2, 3]", type_of("set[int]")), ElementsAre(Spellings{"{2, 3}", "{2, 3}"}));
  EXPECT_THAT(values_in("(1, 'a')", type_of("int")), ElementsAre(Spellings{"1", "1"}));
  EXPECT_THAT(values_in("1.5", type_of("int")), IsEmpty());
  EXPECT_THAT(values_in("3 apples", type_of("int")), IsEmpty());
}

}  // namespace
}  // namespace grader::audit
