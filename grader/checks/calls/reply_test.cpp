#include "grader/checks/calls/reply.hpp"

#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "grader/steps/spelling.hpp"

namespace grader {
namespace {

template <class Kind>
Kind parse_as(std::string_view line, const steps::DecodeHook& handles = {}) {
  return std::get<Kind>(parse_reply(line, handles));
}

std::string result_nested(std::size_t depth) {
  return R"({"result": )" + std::string(depth, '[') + std::string(depth, ']') + "}";
}

TEST(Reply, AResultComesWithItsChangedArguments) {
  const auto reply = parse_as<reply::Returned>(
      R"({"result": {"tuple": [1, 2.0]}, "changed": {"2": ["a"]}, "alias": 2})");
  EXPECT_EQ(steps::repr(reply.answer.result), "(1, 2.0)");
  ASSERT_EQ(reply.answer.changed.size(), 1U);
  EXPECT_EQ(reply.answer.changed[0].position, 2U);
  EXPECT_EQ(steps::repr(reply.answer.changed[0].value), "['a']");
  EXPECT_TRUE(reply.aliases_argument);
}

TEST(Reply, SoDoesAnException) {
  const auto reply =
      parse_as<reply::Threw>(R"({"raised": "E", "message": "no", "changed": {"0": []}})");
  EXPECT_EQ(reply.type, "E");
  EXPECT_EQ(reply.message, "no");
  EXPECT_EQ(reply.changed.size(), 1U);
}

TEST(Reply, EachOtherKindIsToldByItsKey) {
  EXPECT_NO_THROW(parse_as<reply::Hello>(R"({"protocol": 1, "unknown": true})"));
  EXPECT_NO_THROW(parse_as<reply::Done>(R"({"done": true})"));
  EXPECT_EQ(parse_as<reply::Pull>(R"({"pull": 3})").input, 3U);
  EXPECT_EQ(parse_as<reply::Event>(R"({"event": "entered", "address": 64})").address, 64U);
  const auto broken =
      parse_as<reply::Unavailable>(R"({"unavailable": "broken", "file": "m.cpp", "line": 7})");
  EXPECT_EQ(broken.why, reply::Unavailable::Why::broken);
  EXPECT_EQ(broken.where.file, "m.cpp");
  EXPECT_EQ(broken.where.line, 7);
}

TEST(Reply, HandlesAreLeftToTheCaller) {
  const auto number_of = [](const nlohmann::json& handle) {
    return steps::from_json(handle.at("iterator"));
  };
  const auto reply = parse_as<reply::Returned>(R"({"result": [{"iterator": 4}]})", number_of);
  EXPECT_EQ(steps::repr(reply.answer.result), "[4]");
  EXPECT_THROW(parse_reply(R"({"result": {"object": 4}})", number_of), MalformedReply);
}

TEST(Reply, AnythingElseIsMalformed) {
  for (const auto* line : {"",
                           "6",
                           "[]",
                           "{}",
                           "\xff",
                           R"({"result": 1)",
                           R"({"result": 1} 2)",
                           R"({"result": 1e999})",
                           R"({"result": {"what": 1}})",
                           R"({"result": "\ud800"})",
                           R"({"result": 1, "changed": [1]})",
                           R"({"result": 1, "changed": {"-1": 1}})",
                           R"({"result": 1, "changed": {"1x": 1}})",
                           R"({"result": 1, "changed": {"99999999999999999999": 1}})",
                           R"({"protocol": 2})",
                           R"({"pull": -1})",
                           R"({"pull": 1.5})",
                           R"({"raised": 3})",
                           R"({"unavailable": "busy"})",
                           R"({"unavailable": "broken", "line": 4294967296})"}) {
    EXPECT_THROW(parse_reply(line, {}), MalformedReply) << line;
  }
}

TEST(Reply, DepthIsBounded) {
  EXPECT_NO_THROW(parse_reply(result_nested(90), {}));
  EXPECT_THROW(parse_reply(result_nested(110), {}), MalformedReply);
  EXPECT_THROW(parse_reply(result_nested(1'000'000), {}), MalformedReply);
}

TEST(Reply, BracketsInAStringAreNotDepth) {
  EXPECT_NO_THROW(parse_reply(R"({"result": "\")" + std::string(500, '[') + R"("})", {}));
}

TEST(Reply, NorCanAStringHideDepth) {
  const std::string closers = R"({"done": true, "a": ")" + std::string(500, ']') + R"(\\", "b": )";
  EXPECT_THROW(parse_reply(closers + result_nested(200) + "}", {}), MalformedReply);
}

TEST(Reply, TextForReportsIsCutShort) {
  const nlohmann::json line = {{"raised", "E"}, {"message", std::string(100'000, 'x')}};
  EXPECT_LT(parse_as<reply::Threw>(line.dump()).message.size(), 600U);
}

}  // namespace
}  // namespace grader
