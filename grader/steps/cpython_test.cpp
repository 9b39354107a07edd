// Holds the evaluator and the matching up against the real CPython and its doctest module.

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstdio>
#include <cstdlib>
#include <nlohmann/json.hpp>

#include "grader/steps/evaluator.hpp"
#include "grader/steps/matching.hpp"
#include "grader/steps/source.hpp"
#include "grader/steps/value_json.hpp"
#include "grader/util/text.hpp"

namespace grader::steps {
namespace {

using Json = nlohmann::json;

/// Set GRADER_TEST_SEED to draw other samples.
std::vector<Json> samples(const std::string& topic) {
  const char* const seed = std::getenv("GRADER_TEST_SEED");
  const auto command =
      fmt::format("'{}' -B '{}' {} {} 3000", PYTHON, ORACLE, topic, seed ? std::stoi(seed) : 1);
  std::FILE* const pipe = ::popen(command.c_str(), "r");
  std::string text;
  for (int byte = 0; pipe && (byte = std::fgetc(pipe)) != EOF;) {
    text += static_cast<char>(byte);
  }
  EXPECT_TRUE(pipe && ::pclose(pipe) == 0 && !text.empty()) << command;
  std::vector<Json> parsed;
  for (const std::string_view line : lines_of(text)) {
    parsed.push_back(Json::parse(line));
  }
  return parsed;
}

struct NoHost : Host {
  Value call(const Callee& callee, Values /*args*/) override {
    throw std::logic_error(callee.name);
  }
};

/// Tells whether the step stayed within our bounds, as Python's integers need not.
bool expect_agreement(Evaluator& evaluator, const Json& step) {
  Json raised;
  try {
    evaluator.run(parse_code(step["code"]));
  } catch (const Raised& error) {
    raised = {error.type, error.message};
  } catch (const Exhausted& error) {
    EXPECT_STREQ(error.what(), "an integer needs more than 128 bits");
    return false;
  }
  EXPECT_EQ(evaluator.transcript().text(), str(from_json(step["printed"])));
  // The wording varies between versions of CPython, and ours is that of 3.11.
  if (raised.is_null() || step["raised"].is_null() || std::string(PYTHON_VERSION) == "3.11") {
    EXPECT_EQ(raised.dump(), step["raised"].dump());
  } else {
    EXPECT_EQ(raised[0].dump(), step["raised"][0].dump());
  }
  return true;
}

class AgreesWithCPython : public testing::TestWithParam<const char*> {};

TEST_P(AgreesWithCPython, OnOutputAndExceptions) {
  const std::vector<Json> cases = samples(GetParam());
  std::size_t out_of_bounds = 0;
  for (const Json& sample : cases) {
    SCOPED_TRACE(sample["source"].get<std::string>());
    NoHost host;
    Evaluator evaluator(host);
    for (const Json& step : sample["steps"]) {
      out_of_bounds += expect_agreement(evaluator, step) ? 0U : 1U;
    }
  }
  EXPECT_LE(out_of_bounds, cases.size() / 50);
}

TEST_P(AgreesWithCPython, OnExpressionsThatItReadsItself) {
  std::size_t read = 0;
  for (Json sample : samples(GetParam())) {
    SCOPED_TRACE(sample["source"].get<std::string>());
    NoHost host;
    Evaluator evaluator(host);
    for (Json& step : sample["steps"]) {
      // It refuses halves of surrogate pairs, and numbers at the ends of what 64 bits hold.
      if (const std::string text = step["text"]; !text.empty()) {
        try {
          step["code"] = translate(text);
          ++read;
        } catch (const std::invalid_argument& refusal) {
          EXPECT_THAT(refusal.what(),
                      testing::ContainsRegex("of a character|too large|of 64 bits"));
        }
      }
      expect_agreement(evaluator, step);
    }
  }
  EXPECT_GT(read, 0);
}

INSTANTIATE_TEST_SUITE_P(Evaluator, AgreesWithCPython,
                         testing::Values("spelling", "arithmetic", "ordering", "slicing",
                                         "statements"),
                         [](const auto& topic) { return topic.param; });

TEST(Matching, AgreesWithDoctestOnText) {
  for (const Json& sample : samples("doctest")) {
    const auto options = MatchOptions::named(sample["options"].get<std::vector<std::string>>());
    EXPECT_EQ(matches(sample["got"].get<std::string>(), sample["want"].get<std::string>(), options),
              sample["accepted"].get<bool>())
        << sample.dump();
  }
}

}  // namespace
}  // namespace grader::steps
