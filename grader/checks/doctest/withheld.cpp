#include "grader/checks/doctest/withheld.hpp"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <set>

#include "grader/checks/doctest/harness.hpp"
#include "grader/checks/doctest/requests.hpp"
#include "grader/steps/evaluator.hpp"
#include "grader/steps/source.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/json_text.hpp"

namespace grader::python {
namespace {

constexpr const char* asked_value = "_value";

/// A quick test that saves starting a process, since most assignments compare nothing.
bool may_compare(const std::string& source) {
  return source.find_first_of("<>") != std::string::npos ||
         std::ranges::any_of(
             std::array{"==", "!=", " in ", "isclose", "assert"},
             [&](const char* word) { return source.find(word) != std::string::npos; });
}

Withheld::Question read_question(const nlohmann::json& entry) {
  Withheld::Question question{.source = entry.at(0), .is_equation = entry.at(1)};
  try {
    question.code = steps::parse_code(steps::translate(question.source, {{asked_value}}));
  } catch (const std::invalid_argument&) {
    question.is_equation = false;
  }
  return question;
}

}  // namespace

std::map<std::string, Withheld> withhold(const Assignment& assignment, const Harness& harness,
                                         const RunEnvironment& run_environment,
                                         const sandbox::Limits& limits) {
  std::set<std::string> sources;
  for (const Step& step : assignment.all_steps()) {
    if (!step.part.empty() && step.is_example() && may_compare(step.source)) {
      sources.insert(step.source);
    }
  }
  std::map<std::string, Withheld> all;
  if (sources.empty()) {
    return all;
  }
  const TempDir scratch(run_environment.scratch);
  sandbox::Limits roomy = limits;
  roomy.memory.count = std::max(roomy.memory.count, std::size_t{1} << 30);
  sandbox::Process process = run_environment.sandbox.start(harness.command(scratch.path()), roomy);
  const auto ask = [&](const std::string& request) {
    process.begin_turn(roomy);
    process.send(request);
    const auto line = process.receive();
    if (!line) {
      throw Fault(harness.interpreter().executable().string() + " could not read the examples");
    }
    return parse_json(*line);
  };
  ask(request::set_up(assignment, {}));
  for (const std::string& source : sources) {
    if (const auto reply = ask(request::withhold(source)); reply.contains("questions")) {
      Withheld& withheld =
          all[source] = {.source = reply.at("source"), .is_whole = reply.at("whole")};
      for (const auto& entry : reply.at("questions")) {
        withheld.questions.push_back(read_question(entry));
      }
    }
  }
  return all;
}

std::optional<QuestionResult> decide(const Withheld::Question& question, const steps::Value& value,
                                     const steps::Tolerance& tolerance) {
  if (!question.code) {
    return std::nullopt;
  }
  steps::Host host;
  steps::Evaluator evaluator(host, tolerance);
  evaluator.variables()[asked_value] = value;
  try {
    evaluator.run(*question.code);
  } catch (const steps::Raised&) {
    return std::nullopt;
  } catch (const steps::Exhausted&) {
    return std::nullopt;
  }
  return QuestionResult{evaluator.transcript().text() == "True\n",
                        evaluator.transcript().comparison};
}

}  // namespace grader::python
