#include "grader/steps/matching.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "grader/steps/collections.hpp"

namespace grader::steps {
namespace {

constexpr Tolerance near{.absolute = 1e-6};

Transcript shown(const Value& value) {
  Transcript transcript;
  transcript.show(value);
  return transcript;
}

Transcript printed(const Values& values, std::string_view end) {
  Transcript transcript;
  for (const Value& value : values) {
    transcript.print(value);
    transcript.separate(end);
  }
  return transcript;
}

TEST(Matching, SetsAndDictsMayComeInAnyOrder) {
  const Value dict = make_dict({{"a", make_set({1, 2})}, {"b", make_set()}});
  EXPECT_TRUE(matches(shown(dict), "{'b': set(), 'a': {2, 1}}\n"));
  EXPECT_TRUE(matches(shown(make_list({0, dict})), "[0, {'b': set(), 'a': {2, 1}}]\n"));
  EXPECT_TRUE(
      matches(printed({"n:", make_set({1, 2}), make_set({3, 4})}, "\n"), "n:\n{2, 1}\n{4, 3}\n"));
  EXPECT_TRUE(
      matches(shown(DictView{DictView::Kind::keys, dict.as<Dict>()}), "dict_keys(['b', 'a'])\n"));
  EXPECT_TRUE(matches(shown(make_set({"}, '", "a\\"})), R"({'a\\', "}, '"})"));
}

TEST(Matching, TheirItemsMustStillBeTheSame) {
  const Transcript dict = shown(make_dict({{1, "a"}, {2, "b"}}));
  for (const char* want : {"{2: 'a', 1: 'b'}", "{2: 'b'}", "{2: 'b', 1: 'a', 3: 'c'}", "{2, 1}",
                           "{2: 'b', 2: 'b'}", "{2: 'b', 1: 'a'} ", "{2: 'b', 1: 'a'", ""}) {
    EXPECT_FALSE(matches(dict, want)) << want;
    EXPECT_FALSE(matches(dict, want, {}, near)) << want;
  }
  EXPECT_FALSE(matches(shown(make_set()), "{}\n"));
}

TEST(Matching, EverythingElseIsStrict) {
  EXPECT_FALSE(matches(shown(make_list({1, 2})), "[2, 1]\n"));
  EXPECT_FALSE(matches(shown(make_list({1, 2})), "(1, 2)\n"));
  EXPECT_FALSE(matches(shown(make_dict({{1, make_list({1, 2})}})), "{1: (1, 2)}\n"));
  EXPECT_FALSE(matches(shown(make_set({make_tuple({1})})), "{(1)}\n"));
  EXPECT_FALSE(matches(shown(make_set({1, 2})), "{2,1}\n"));
  EXPECT_FALSE(matches(shown(make_set({"a"})), "{\"a\"}\n"));
  EXPECT_FALSE(matches(shown(make_set({true})), "{1}\n"));
  EXPECT_FALSE(matches(shown(make_list({true})), "[1]\n"));
  EXPECT_FALSE(matches(shown(1), "True\n"));
  EXPECT_TRUE(matches(shown(true), "1\n"));
}

TEST(Matching, TextThatLooksLikeAValueIsText) {
  EXPECT_FALSE(matches("{1, 2}\n", "{2, 1}\n", {}, near));
  EXPECT_FALSE(matches("2\n", "2.0\n"));
  EXPECT_FALSE(matches(printed({"{1, 2}"}, "\n"), "{2, 1}\n"));
  EXPECT_FALSE(matches(shown("0.5"), "'0.5000001'\n", {}, near));
}

TEST(Matching, AnIntStandsForAnEqualFloat) {
  EXPECT_TRUE(matches(shown(2.0), "2\n"));
  EXPECT_TRUE(matches(shown(make_tuple({2, -0.0})), "(2.0, 0.0)\n"));
  EXPECT_FALSE(matches(shown(2), "2.5\n"));
  EXPECT_FALSE(matches(shown(2.0), "20\n"));
  EXPECT_FALSE(matches(shown(9007199254740993), "9007199254740992.0\n"));
  EXPECT_FALSE(matches(printed({1, 0.0}, ""), "10\n"));
}

TEST(Matching, FloatsCompareUnderTheTolerance) {
  EXPECT_FALSE(matches(shown(0.1 + 0.2), "0.3\n"));
  EXPECT_TRUE(matches(shown(0.1 + 0.2), "0.3\n", {}, near));
  EXPECT_TRUE(matches(shown(make_list({0.1 + 0.2})), "[0.3]\n", {}, near));
  EXPECT_FALSE(matches(shown(0.30001), "0.3\n", {}, near));
  EXPECT_TRUE(matches(shown(1.001e20), "1e+20\n", {}, {.absolute = 1e-9, .relative = 0.01}));
  EXPECT_FALSE(matches(shown(1000001), "1000000\n", {}, {.relative = 0.01}));
}

TEST(Matching, NanAndInfinityAreNearNoNumber) {
  constexpr Tolerance vast{1e300, 10};
  EXPECT_FALSE(matches(shown(std::nan("")), "1.5\n", {}, vast));
  EXPECT_FALSE(matches(shown(HUGE_VAL), "1e308\n", {}, vast));
  EXPECT_FALSE(matches(shown(1.5), "nan\n", {}, vast));
  EXPECT_FALSE(matches("nan\n", "1.5\n", {}, vast));
  EXPECT_TRUE(matches(shown(make_set({std::nan(""), 1.5})), "{nan, 1.5}\n"));
}

TEST(Matching, NearItemsArePairedOneToOne) {
  constexpr Tolerance wide{.absolute = 0.11};
  const auto pair = [](double x, double y) { return make_tuple({x, y}); };
  // The first on each side fit each other, and must be parted for the others' sake.
  EXPECT_TRUE(matches(shown(make_set({pair(0, 1), pair(0.01, 0.9)})), "{(0.0, 1.0), (0.01, 1.1)}\n",
                      {}, wide));
  EXPECT_FALSE(matches(shown(make_set({1.0, 5.0})), "{1.0, 1.1}\n", {}, wide));
}

TEST(Matching, PrintedNumbersCompareUnderATolerance) {
  EXPECT_TRUE(matches("x=0.333333, y=-2", "x=0.3333333333, y=-2.0\n", {}, near));
  EXPECT_TRUE(matches("1e+06 1-2.5", "1000000.0 1-2.50\n", {}, near));
  EXPECT_FALSE(matches("x=0.3334", "x=0.3333333333\n", {}, near));
  EXPECT_FALSE(matches("x=0.5", "y=0.5\n", {}, near));
  EXPECT_FALSE(matches("0.5", "-0.5\n", {}, near));
  EXPECT_FALSE(matches("41", "42\n", {}, {.absolute = 5}));
  EXPECT_FALSE(matches("9:5", "9:05\n", {}, near));
  EXPECT_FALSE(matches("1.10.2 v1.10", "1.1.2 v1.1\n", {}, near));

  Transcript in_halves;
  in_halves.append("0.33");
  in_halves.append("33333");
  EXPECT_TRUE(matches(in_halves, "0.333333333\n", {}, near));
}

TEST(Matching, OptionsCombineWithValues) {
  const Transcript got = shown(make_list({0.1 + 0.2, "a  b", 7, make_set({1, 2})}));
  EXPECT_TRUE(matches(got, "[0.3, ..., {2, 1}]\n", {.ellipsis = true}, near));
  EXPECT_FALSE(matches(got, "[0.3, ..., {3, 1}]\n", {.ellipsis = true}, near));
  EXPECT_FALSE(matches(got, "[0.3, ..., {2, 1}]\n", {}, near));
  EXPECT_TRUE(
      matches(got, "[0.3,\n 'a b', 7.0,\n {2,\n  1}]\n", {.normalize_whitespace = true}, near));
  EXPECT_TRUE(matches(printed({"  ", 2.0}, "\n"), "<BLANKLINE>\n2\n"));
  EXPECT_TRUE(matches(shown(3.14159), "3.14...\n", {.ellipsis = true}));
}

TEST(Matching, ALargeSetIsMatchedQuickly) {
  Values items;
  std::string want = "{";
  for (int n = 20'000; n > 0; --n) {
    items.emplace_back(n + 1e-9);
    want += std::to_string(n) + (n > 1 ? ".0, " : ".0}\n");
  }
  EXPECT_TRUE(matches(shown(make_set(items)), want, {}, near));
  items.back() = 1e9;
  EXPECT_FALSE(matches(shown(make_set(items)), want, {}, near));
}

TEST(Matching, Exceptions) {
  const auto meets = [](std::string_view raises, const MatchOptions& options = {}) {
    return matches_exception({"bank::Empty", "ValueError"}, "no items", raises, options);
  };
  for (const char* raises :
       {"ValueError: no items", "m.Empty: no items", "Empty", "ValueError\n"}) {
    EXPECT_TRUE(meets(raises)) << raises;
  }
  for (const char* raises : {"ValueError: empty", "KeyError: no items", "KeyError", "Error"}) {
    EXPECT_FALSE(meets(raises)) << raises;
  }
  EXPECT_TRUE(meets("ValueError: no...\n", {.ellipsis = true}));

  const auto lax = MatchOptions::named({"IGNORE_EXCEPTION_DETAIL", "REPORT_NDIFF"});
  EXPECT_TRUE(meets("builtins.ValueError: it is empty.", lax));
  EXPECT_FALSE(meets("KeyError: no items", lax));
}

TEST(Matching, TheDefaultAllowsOnlyForRoundingError) {
  constexpr Tolerance usual = Tolerance::by_default();
  EXPECT_TRUE(matches(shown(0.1 + 0.2), "0.3\n", {}, usual));
  EXPECT_TRUE(matches(shown(0.1 + 0.2 - 0.3), "0.0\n", {}, usual));
  EXPECT_TRUE(matches(shown(7), "7.000000000000001\n", {}, usual));
  EXPECT_FALSE(matches(shown(0.30000001), "0.3\n", {}, usual));
  EXPECT_FALSE(matches(shown(0.0), "6.6e-34\n", {}, usual));
  EXPECT_FALSE(matches(shown(10000000001.0), "10000000000\n", {}, usual));
  EXPECT_FALSE(matches(shown(10000000000), "10000000000.5\n", {}, usual));
  EXPECT_FALSE(matches(shown(9007199254740992.0), "9007199254740993\n", {}, usual));
  EXPECT_TRUE(matches(shown(double{7.15F}), "7.15\n", {}, usual.for_float()));
}

TEST(Matching, PaddingIsPartOfPrintedText) {
  constexpr Tolerance usual = Tolerance::by_default();
  EXPECT_TRUE(matches("x=2, y=-0.00", "x=2.0, y=0.00\n", {}, usual));
  EXPECT_FALSE(matches("3.5", "3.50\n", {}, usual));
  EXPECT_FALSE(matches("3.500000", "3.5\n", {}, usual));
}

TEST(Matching, ALibrarysDictIsThePlainOneThatItEquals) {
  const auto meets = [](const char* got, const char* want) {
    Transcript transcript;
    transcript.add_spelled(Piece::Origin::prompt, got, true);
    return matches(transcript, want, {}, Tolerance::by_default());
  };
  for (const char* got : {"Counter({'b': 2, 'a': 1})", "OrderedDict([('b', 2), ('a', 1)])",
                          "OrderedDict({'b': 2, 'a': 1})", "{np.str_('a'): np.int64(1), 'b': 2.0}",
                          "defaultdict(<class 'int'>, {'b': 2, 'a': 1})"}) {
    EXPECT_TRUE(meets(got, "{'a': 1, 'b': 2}")) << got;
    EXPECT_FALSE(meets(got, "{'a': 2, 'b': 1}")) << got;
  }
  EXPECT_TRUE(meets("[Counter(), frozenset(), np.True_]", "[{}, set(), True]"));
  EXPECT_TRUE(meets("0.5", "np.float64(0.5)"));
  EXPECT_FALSE(meets("{'a': 1}", "Counter({'a': 1})"));
  EXPECT_FALSE(meets("OrderedDict({'b': 2, 'a': 1})", "OrderedDict([('a', 1), ('b', 2)])"));
}

}  // namespace
}  // namespace grader::steps
