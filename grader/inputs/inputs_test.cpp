#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>
#include <set>

#include "grader/inputs/script.hpp"
#include "grader/inputs/series.hpp"
#include "grader/inputs/shrink.hpp"
#include "grader/loading/load.hpp"
#include "grader/steps/source.hpp"
#include "grader/util/files.hpp"

namespace grader::inputs {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsSupersetOf;

/// An assignment whose one part covers `f`.
class Inputs : public testing::Test {
 protected:
  void declare(const std::string& interface, const std::string& recipe = "{}") {
    write_file(
        folder_ / "assignment.json",
        R"({"format": 1, "name": "a", "cases": [], "exercises": [{"name": "m", "interface": [)" +
            interface + R"(]}], "parts": [{"name": "f", "exercise": "m", "points": 1,
                   "generate": )" +
            recipe + "}]}");
    space_.reset();
    assignment_ = load_assignment(folder_.path());
    space_.emplace(assignment_, assignment_.parts.front());
  }

  /// Adds a written case with these examples.
  void show(const std::vector<std::string>& examples) {
    Case& written = assignment_.cases.emplace_back();
    for (const std::string& source : examples) {
      const auto tree = steps::translate(source, {.declared = {{"f", {"m", "f"}}}});
      written.steps.push_back({.source = source, .code = steps::parse_code(tree), .part = "f"});
    }
    space_.emplace(assignment_, assignment_.parts.front());
  }

  std::vector<Sample> all(std::size_t count = 100) {
    auto [samples, grown] = series_of(*space_, count);
    samples.insert(samples.end(), grown.begin(), grown.end());
    return samples;
  }

  static std::vector<std::string> spelled(const std::vector<Sample>& samples) {
    std::vector<std::string> texts(samples.size());
    std::ranges::transform(samples, texts.begin(), spell);
    return texts;
  }

  std::vector<std::string> edges() { return spelled(series_of(*space_, 1).edges); }

  std::vector<std::string> sources(const Sample& sample) {
    std::vector<std::string> lines;
    for (const Line& line : script_of(sample, *space_)) {
      lines.push_back(line.step.source);
    }
    return lines;
  }

 private:
  TempDir folder_;
  Assignment assignment_;
  std::optional<Space> space_;
};

TEST_F(Inputs, StartWithEmptySingleRepeatedAndAccented) {
  declare(R"j("f(s: str) -> int")j", R"({"inputs": {"s": {"alphabet": "é", "size": [0, 5]}}})");
  EXPECT_THAT(edges(), IsSupersetOf({"f('')", "f('é')", "f('ééé')", "f('ééééé')"}));
}

TEST_F(Inputs, IncludeTheEndsOfARange) {
  declare(R"j("f(n: int) -> int")j", R"({"inputs": {"n": {"range": [-500, 9000]}}})");
  EXPECT_THAT(edges(), ElementsAre("f(-500)", "f(-1)", "f(0)", "f(1)", "f(9000)"));
}

TEST_F(Inputs, ExhaustASmallSpaceAndStop) {
  declare(R"j("f(n: int, b: bool) -> int")j", R"({"inputs": {"n": {"range": [1, 3]}}})");
  EXPECT_EQ(all().size(), 6);
}

TEST_F(Inputs, Grow) {
  declare(R"j("f(xs: list[int]) -> int")j", R"({"inputs": {"xs": {"size": [0, 60]}}})");
  const auto samples = all();
  const auto total = [&](std::size_t first) {
    std::size_t sum = 0;
    for (std::size_t i = first; i < first + 20; ++i) {
      sum += samples[i].items[0].length();
    }
    return sum;
  };
  EXPECT_LT(2 * total(10), total(samples.size() - 20));
}

TEST_F(Inputs, DependOnTheSeedAlone) {
  const auto with_seed = [&](const std::string& seed) {
    declare(R"j("f(d: dict[str, set[int]], x: optional[float]) -> int")j",
            R"({"seed": )" + seed + "}");
    return spelled(all());
  };
  EXPECT_EQ(with_seed("5"), with_seed("5"));
  EXPECT_NE(with_seed("5"), with_seed("6"));
}

TEST_F(Inputs, KeepEveryLimitAsTheyAreDrawnAndShrunk) {
  declare(R"j("f(xs: list[int], ys: list[str], rows: list[list[bool]], i: int) -> int")j", R"j({
    "inputs": {"xs": {"sorted": true, "distinct": true, "items": {"range": [3, 40]}},
               "ys": {"same_length": "xs", "items": {"choices": ["p", "q"]}},
               "rows": {"rectangular": true, "size": [2, 3]}},
    "requires": "0 <= i < len(xs)"})j");
  const auto expect_limits = [](const Sample& call) {
    steps::Int last = 2;
    for (const Sample& x : call.items[0].items) {
      EXPECT_TRUE(std::exchange(last, x.atom.as<steps::Int>()) < x.atom.as<steps::Int>() &&
                  last <= 40);
    }
    const auto i = call.items[3].atom.as<steps::Int>();
    EXPECT_TRUE(0 <= i && i < std::ssize(call.items[0].items)) << spell(call);
    EXPECT_EQ(call.items[0].length(), call.items[1].length());
    EXPECT_EQ(call.items[2].items.at(0).length(), call.items[2].items.at(1).length());
    return true;
  };
  const auto samples = all(30);
  EXPECT_GT(samples.size(), 30);
  for (const Sample& sample : samples) {
    expect_limits(sample);
    EXPECT_EQ(spell(shrink(sample, 200, expect_limits)), "f([3], ['p'], [[], []], 0)");
  }
}

TEST_F(Inputs, HaveTheKeysOfADictInOrder) {
  declare(R"j("f(d: dict[int, bool]) -> int")j");
  for (const Sample& sample : all()) {
    EXPECT_TRUE(std::ranges::is_sorted(sample.items[0].items, {}, [](const Sample& entry) {
      return entry.items[0].atom.as<steps::Int>();
    }));
  }
}

TEST_F(Inputs, MeetAPreconditionWhoseLoopReusesAParametersName) {
  declare(R"j("f(xs: list[int], x: int) -> int")j",
          R"j({"requires": "x in xs and all(x > 0 for x in xs)"})j");
  for (const Sample& sample : all(10)) {
    EXPECT_TRUE(sample.items[1].atom.as<steps::Int>() > 0) << spell(sample);
  }
}

TEST_F(Inputs, ShrinkEqualValuesTogether) {
  declare(R"j("f(xs: list[int], x: int) -> int")j");
  const auto has_it_twice = [](const Sample& call) {
    return std::ranges::count(call.items[0].items, spell(call.items[1]), spell) > 1;
  };
  std::set<std::string> smallest;
  for (const Sample& sample : all()) {
    smallest.insert(has_it_twice(sample) ? spell(shrink(sample, 150, has_it_twice)) : "");
  }
  EXPECT_THAT(smallest, ElementsAre("", "f([0, 0], 0)"));
}

TEST_F(Inputs, KeepAnOutputsStartValueAlsoInAnObjectThatIsAnArgument) {
  declare(
      R"j("f.__init__()", "f.find(x: int, at: inout int) -> None", "f.add(other: f) -> None")j");
  show({"a = f()", "at = 0", "a.find(3, at)", "a.add(f())"});
  const auto texts = spelled(all());
  EXPECT_THAT(texts, Contains(HasSubstr("add(f().find(")));
  EXPECT_THAT(texts, testing::Each(testing::Not(testing::ContainsRegex("find\\([0-9]+, [^0]"))));
}

TEST_F(Inputs, AreShrunkWithinTheBudget) {
  declare(R"j("f(xs: list[str]) -> int")j");
  int asked = 0;
  shrink(all().back(), 7, [&](const Sample&) { return ++asked < 0; });
  EXPECT_EQ(asked, 7);
}

TEST_F(Inputs, ShowResultsInAnOrderThatBothLanguagesShare) {
  declare(R"j("f(len: inout set[int]) -> dict[str, set[float]]")j");
  EXPECT_THAT(
      sources(all().front()),
      ElementsAre("len2 = set()",
                  "sorted([(item[0], sorted([round(item2 + 1.23457e-7, 6) for item2 in item[1]])) "
                  "for item in f(len2).items()])",
                  "sorted(len2)"));
}

TEST_F(Inputs, TakeOnlyTheStartOfAnIteratorThatMayNotEnd) {
  declare(R"j("f(n: int) -> iter[int]")j");
  EXPECT_THAT(sources(all().front()), Contains(HasSubstr("list(islice(f(")));
}

}  // namespace
}  // namespace grader::inputs
