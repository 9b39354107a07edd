#include "grader/checks/suite/import/steps.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "grader/intake/names.hpp"
#include "grader/lang/cpp/build/phrase.hpp"
#include "grader/steps/decimal.hpp"

namespace grader::suites {
namespace {

/// A test may take this many times as long as it does with the reference.
constexpr double time_margin = 5;
constexpr double max_test_seconds = 600;

/// The number in a tag such as [weight=2].
std::optional<double> number_tagged(const std::string& name, std::string tags) {
  std::erase(tags, ' ');
  const auto found = find_phrase(tags, "[" + name + "={number}]");
  const auto number = found ? steps::read_float(found->at("number")) : std::nullopt;
  return number && *number >= 0 && *number <= 1e6 ? number : std::nullopt;
}

nlohmann::ordered_json shortest(double number) {
  return number == std::floor(number) ? nlohmann::ordered_json(std::llround(number))
                                      : nlohmann::ordered_json(std::round(number * 1e6) / 1e6);
}

bool has_memory_tag(const std::string& tags) {
  return tags.find("[valgrind]") != std::string::npos || tags.find("[memory]") != std::string::npos;
}

/// What is left of an earlier step without the values that came from its tags.
nlohmann::ordered_json edits_in(nlohmann::ordered_json step) {
  if (!step.contains("test")) {
    return {{"test", nlohmann::ordered_json::object()}};
  }
  const std::string tags = step["test"].value("tags", "");
  step["test"].erase("tags");
  if (number_tagged("weight", tags)) {
    step.erase("weight");
  }
  if (number_tagged("timeout", tags)) {
    step["test"].erase("cpu_seconds");
  }
  if (has_memory_tag(tags)) {
    step["test"].erase("no_leaks");
  }
  return step;
}

}  // namespace

nlohmann::ordered_json step_of(const SurveyedTest& test, const std::string& part,
                               const nlohmann::ordered_json& earlier, const RunLimits& limits) {
  const std::string tags = intake::caseless(test.tags);
  const nlohmann::ordered_json edits = edits_in(earlier);
  const auto weight = number_tagged("weight", tags);
  const bool is_check = !test.is_skipped && weight != 0;
  nlohmann::ordered_json step = {{"line", std::max(test.line, 1)}, {"source", test.name}};
  if (is_check) {
    step["check"] = true;
    step["part"] = part;
  }
  for (const char* key : {"part", "weight", "group", "hint", "hidden"}) {
    if (edits.contains(key)) {
      step[key] = edits.at(key);
    }
  }
  if (is_check && weight) {
    step["weight"] = shortest(*weight);
  }
  if (!test.after.empty()) {
    step["after"] = test.after;
  }
  if (is_check && test.passes_when_empty) {
    step["passes_when_empty"] = true;
  }

  auto& settings = step["test"] = edits.at("test");
  if (weight || has_memory_tag(tags) || number_tagged("timeout", tags)) {
    settings["tags"] = tags.substr(tags.find('['));
  }
  if (has_memory_tag(tags)) {
    settings["no_leaks"] = true;
  }
  const double needed =
      std::max(test.seconds * time_margin, number_tagged("timeout", tags).value_or(0) / 1000);
  if (needed > settings.value("cpu_seconds", std::chrono::duration<double>(limits.cpu).count())) {
    settings["cpu_seconds"] = shortest(std::min(std::ceil(needed), max_test_seconds));
  }
  return step;
}

}  // namespace grader::suites
