#include <fmt/format.h>

#include <algorithm>

#include "grader/assignment/fields.hpp"
#include "grader/assignment/readers.hpp"
#include "grader/util/text.hpp"

namespace grader {
namespace {

Rule::Kind read_rule_kind(const JsonView& field) {
  std::vector<std::string> names;
  for (int number = 0; number <= static_cast<int>(Rule::Kind::no_leaks); ++number) {
    const auto kind = static_cast<Rule::Kind>(number);
    if (names.emplace_back(name_of(kind)) == field.text()) {
      return kind;
    }
  }
  field.fail(fmt::format("unknown rule \"{}\"; the rules are {}", field.text(), join(names, ", ")));
}

std::string read_qualified_name(const JsonView& field) {
  std::string name = field.text();
  std::string unqualified = name;
  std::erase_if(unqualified, [](char letter) { return letter == ':' || letter == '.'; });
  if (!is_identifier(unqualified)) {
    field.fail(fmt::format("\"{}\" is not a name in C++ or Python", name));
  }
  return name;
}

Rule read_rule(const JsonView& field, const Part& part, const Exercise& exercise) {
  Rule rule{.kind = read_rule_kind(field.at("rule"))};
  if (!exercise.has_interface() && rule.kind != Rule::Kind::no_leaks) {
    field.fail("a whole program or a test suite takes no rules but no_leaks");
  }
  if (rule.kind == Rule::Kind::calls || rule.kind == Rule::Kind::forbids) {
    field.allow_keys({"rule", "penalty", "functions"});
    for (const auto& function : field.at("functions").items()) {
      rule.functions.push_back(read_qualified_name(function));
    }
    if (rule.functions.empty()) {
      field.at("functions").fail("the rule names no function");
    }
  } else if (rule.kind == Rule::Kind::inherits) {
    field.allow_keys({"rule", "penalty", "base"});
    rule.base = read_qualified_name(field.at("base"));
    if (std::ranges::none_of(exercise.interface,
                             [&](const Declaration& each) { return part.owns(each.owner); })) {
      field.fail("this rule needs a part that covers a class");
    }
  } else {
    field.allow_keys({"rule", "penalty"});
  }
  if (const auto penalty = field.find("penalty")) {
    rule.penalty = read_decimal(*penalty, 0, 1);
  }
  return rule;
}

steps::Tolerance read_tolerance(const JsonView& field) {
  field.allow_keys({"absolute", "relative"});
  const auto bound = [&](const std::string& key) {
    const auto found = field.find(key);
    return found ? found->number(0, 1e9) : 0;
  };
  return {.absolute = bound("absolute"), .relative = bound("relative")};
}

}  // namespace

Part read_part(const JsonView& field, const Assignment& so_far) {
  const JsonView named = field.about(fmt::format("part \"{}\"", field.text_or_empty("name")));
  named.allow_keys(
      {"name", "exercise", "points", "covers", "tolerance", "rules", "manual", "generate"});
  const Exercise& exercise = read_name_of(named.at("exercise"), so_far.exercises, "exercise");
  Part part{.name = field.at("name").text(),
            .exercise = exercise.name,
            .points = read_decimal(named.at("points"), 0, 1'000'000),
            .manual = named.flag("manual")};
  if (part.name.empty() || so_far.find_part(part.name) != nullptr) {
    named.at("name").fail("each part needs a name of its own");
  }
  for (const auto& subject : named.items_of("covers")) {
    if (!exercise.declares(part.covers.emplace_back(subject.text()))) {
      subject.fail(fmt::format(R"(exercise "{}" declares no function or class "{}")", exercise.name,
                               subject.text()));
    }
  }
  if (part.covers.empty() && exercise.declares(part.name)) {
    part.covers = {part.name};
  }
  if (const auto tolerance = named.find("tolerance")) {
    part.tolerance = read_tolerance(*tolerance);
  }
  for (const auto& rule : named.items_of("rules")) {
    part.rules.push_back(read_rule(rule, part, exercise));
  }
  if (const auto recipe = named.find("generate")) {
    part.recipe = std::make_shared<const Recipe>(read_recipe(*recipe, part, exercise));
  }
  return part;
}

}  // namespace grader
