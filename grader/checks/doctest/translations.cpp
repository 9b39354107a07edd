#include "grader/checks/doctest/translations.hpp"

#include <fmt/format.h>

#include <iterator>
#include <optional>
#include <utility>
#include <variant>

#include "grader/checks/doctest/python_session.hpp"
#include "grader/util/files.hpp"

namespace grader::python {
namespace {

/// Longer examples are not precompiled: receiving their code would use up the student's memory.
constexpr std::size_t max_source_bytes = std::size_t{64} << 10;

bool is_left_out(const SessionPlan& plan, const Step& step) {
  return step.hidden && plan.context.tools.options().public_only;
}

std::optional<std::vector<Translations::Requests>> translate(
    const SessionPlan& plan, const std::map<std::string, Withheld>& withheld,
    const std::string& set_up, const sandbox::Limits& limits) {
  const RunEnvironment& run_environment = plan.context.run_environment;
  const TempDir scratch(run_environment.scratch);
  sandbox::Process process = run_environment.sandbox.start(
      plan.harness.command(scratch.path(), plan.setup.libraries), limits);
  const auto ask = [&](const std::string& request) -> std::optional<reply::Ended> {
    process.begin_turn(limits);
    process.send(request);
    const auto line = process.receive();
    const reply::Any received = line ? reply::parse(*line) : reply::Observation();
    const auto* ended = std::get_if<reply::Ended>(&received);
    return ended == nullptr || ended->raised ? std::nullopt : std::optional(*ended);
  };
  if (!ask(set_up)) {
    return std::nullopt;
  }
  std::vector<Translations::Requests> all;
  for (const Case& where : plan.cases) {
    Translations::Requests& requests = all.emplace_back();
    requests.are_contained = where.imports.empty();
    for (const Step& step : where.steps) {
      std::string& request = requests.by_step.emplace_back();
      if (step.source.size() > max_source_bytes) {
        requests.are_contained = false;
      } else if (!is_left_out(plan, step)) {
        const std::string run = plan.request_to_run(where, step, withheld);
        const auto answer = ask(request::translate(run));
        if (!answer) {
          return std::nullopt;
        }
        request = request::with_code(run, answer->code);
        requests.are_contained &= answer->is_contained;
      }
    }
  }
  return all;
}

/// A cache key with everything that the run requests depend on. Far cheaper to make than they are.
std::string key_of(const SessionPlan& plan, std::string set_up) {
  std::string key = std::move(set_up);
  for (const Case& where : plan.cases) {
    for (const Step& step : where.steps) {
      const auto [part, evidence] = plan.client_of(step);
      const auto tolerance = plan.expectation(where, step).comparison_tolerance();
      fmt::format_to(std::back_inserter(key), "{}:{}{:d}{:d}{:d} {} {} {}\n", step.source.size(),
                     step.source, is_left_out(plan, step), evidence != nullptr,
                     tolerance.is_default, tolerance.absolute, tolerance.relative,
                     part == nullptr ? "" : part->name);
    }
    key += where.imports.empty() ? "\n" : "imports\n";
  }
  return key;
}

}  // namespace

const std::map<std::string, Withheld>& Translations::withheld(const SessionPlan& plan,
                                                              const sandbox::Limits& limits) {
  const std::scoped_lock lock(mutex_);
  if (!withheld_) {
    withheld_ =
        withhold(plan.context.assignment, plan.harness, plan.context.run_environment, limits);
  }
  return *withheld_;
}

std::span<const Translations::Requests> Translations::of(const SessionPlan& plan,
                                                         const sandbox::Limits& limits) {
  if (plan.cases.empty()) {
    return {};
  }
  const std::string set_up = request::set_up(plan.context.assignment, plan.setup);
  std::string key = key_of(plan, set_up);

  const auto& sides = withheld(plan, limits);
  const std::scoped_lock lock(mutex_);
  auto found = known_.find(key);
  if (found == known_.end()) {
    auto made = translate(plan, sides, set_up, limits);
    if (!made) {
      return {};
    }
    found = known_.emplace(std::move(key), *std::move(made)).first;
  }
  return found->second;
}

}  // namespace grader::python
