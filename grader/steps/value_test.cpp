#include "grader/steps/value.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "grader/steps/collections.hpp"
#include "grader/steps/value_json.hpp"

namespace grader::steps {
namespace {

using Json = nlohmann::json;

TEST(Value, SetsAreSpelledInOrderWhateverTheyHold) {
  EXPECT_EQ(repr(make_set({"b", std::nan(""), 2, None{}, make_tuple({1}), 1.5, "a", 2.0})),
            "{None, 1.5, 2, nan, 'a', 'b', (1,)}");
}

TEST(Value, AnUnsignedMinusOneIsShownAsItIs) {
  EXPECT_EQ(repr(~std::size_t{0}), "18446744073709551615");
  EXPECT_FALSE(equal(~std::size_t{0}, -1));
}

TEST(Value, TheToleranceReachesIntoContainers) {
  const auto holding = [](double x) {
    return make_dict(
        {{x, make_list({x})}, {"set", make_set({make_tuple({x, 1}), make_tuple({0.3, 2})})}});
  };
  EXPECT_FALSE(equal(holding(0.1 + 0.2), holding(0.3)));
  EXPECT_TRUE(equal(holding(0.1 + 0.2), holding(0.3), {.relative = 1e-9}));
  EXPECT_FALSE(equal(holding(0.31), holding(0.3), {.relative = 1e-9}));
}

TEST(Value, ADeepCopySeesNoLaterChange) {
  const Value inner = make_list({1});
  const Value copy = deep_copy(make_dict({{"k", make_tuple({inner})}}));
  inner.as<List>()->clear();
  EXPECT_EQ(repr(copy), "{'k': ([1],)}");
}

TEST(Value, AssignmentInPlaceReachesAliasesAndKeepsADictsOrder) {
  const Value dict = make_dict({{"z", 1}, {"gone", 2}, {"m", 3}});
  const Value holder = make_list({dict});
  EXPECT_TRUE(assign_in_place(dict, make_dict({{"a", 0}, {"m", 3}, {"z", 9}})));
  EXPECT_EQ(repr(holder), "[{'z': 9, 'm': 3, 'a': 0}]");
  EXPECT_FALSE(assign_in_place(holder, make_tuple()));
  EXPECT_TRUE(assign_in_place(holder, holder));
  EXPECT_EQ(holder.as<List>()->size(), 1U);
}

TEST(ValueJson, RoundTripsThroughText) {
  for (const char* text :
       {R"([null,true,-9223372036854775808,18446744073709551615,"ú\u0000"])",
        R"([2.0,-0.0,0.30000000000000004,5e-324,{"float":"nan"},{"float":"-inf"}])",
        R"({"dict":[[{"tuple":[2,"b"]},{"set":[1,2]}],["a",{"bytes":"ff00"}]]})"}) {
    EXPECT_EQ(to_json(from_json(Json::parse(text))).dump(), text);
  }
}

TEST(ValueJson, RefusesWhatSpellsNoValue) {
  for (const char* text :
       {"{}", R"({"object":1})", R"({"set":[],"tuple":[]})", R"({"tuple":3})", R"({"set":[[1]]})",
        R"({"set":[1,1.0]})", R"({"dict":[[1]]})", R"({"dict":[[1,2],[1,3]]})", R"({"float":1})",
        R"({"float":"1"})", R"({"bytes":"f"})", R"({"bytes":"-1"})", R"({"bytes":0})"}) {
    EXPECT_THROW(from_json(Json::parse(text)), MalformedValue) << text;
  }
  EXPECT_THROW(from_json(Json::parse(std::string(5000, '[') + std::string(5000, ']'))),
               MalformedValue);
  EXPECT_THROW(to_json(Int{1} << 64), Raised);
}

TEST(ValueJson, HooksHandleWhatIsNotPlainData) {
  IteratorPtr iterator = iterate("ab");
  EXPECT_THROW(to_json(iterator), Raised);
  const Json json = to_json(make_list({iterator}), [](const Value&) {
    return Json{{"iterator", 7}};
  });
  EXPECT_EQ(json.dump(), R"([{"iterator":7}])");
  EXPECT_TRUE(equal(from_json(json, [&](const Json&) { return iterator; }), make_list({iterator})));
}

TEST(ValueJson, ReadsALargeDictQuickly) {
  Json entries;
  for (int key = 50'000; key > 0; --key) {
    entries.push_back({key, 0});
  }
  EXPECT_EQ(from_json({{"dict", entries}}).as<Dict>()->size(), 50'000U);
}

}  // namespace
}  // namespace grader::steps
