#include "grader/checks/suite/built_suite.hpp"

#include <algorithm>

namespace grader::suites {
namespace {

/// `Instances/Suite` for the parameterised test `Instances/Suite.Test/0`, and "" for any other.
std::string instances_of(const Step& step) {
  const std::size_t dot = step.source.find('.');
  return step.source.find('/', dot) == std::string::npos ? "" : step.source.substr(0, dot);
}

}  // namespace

BuiltSuite::BuiltSuite(const Case& tests, Suite suite, const Artifact& artifact, Tools& tools)
    : case_(tests),
      suite_(std::move(suite)),
      artifact_(artifact),
      tools_(tools),
      wording_(suite_, tests.steps.front().hidden, artifact.sources, tools.assignment()) {}

const SuiteProgram& BuiltSuite::first_build() const {
  const bool checks_memory = std::ranges::any_of(case_.steps, [&](const Step& step) {
    const Part* part = tools_.assignment().find_part(step.part);
    return test_of(step)->no_leaks || (part != nullptr && part->leak_rule() != nullptr);
  });
  return checks_memory && sanitized().program ? sanitized() : plain();
}

RunLimits BuiltSuite::limits_of(const Step& step) const {
  RunLimits limits = tools_.assignment().limits;
  limits.cpu = test_of(step)->cpu.value_or(limits.cpu);
  return limits;
}

TestRun BuiltSuite::run(const SuiteProgram& executable, const Step& step,
                        sandbox::Duration allowance,
                        const std::vector<std::string>& variables) const {
  std::vector<std::string> names;
  for (const std::size_t earlier : step.after) {
    names.push_back(case_.steps[earlier].source);
  }
  names.push_back(step.source);
  return run_tests(executable, suite_, names, limits_of(step), allowance, tools_, variables);
}

TestRun BuiltSuite::run_sanitized(const Step& step) const {
  constexpr int slowdown = 10;
  const SuiteProgram& executable = sanitized();
  const auto lock = tools_.gate().together();
  return run(executable, step, limits_of(step).cpu * slowdown);
}

CrashLog BuiltSuite::log_of(const TestRun& run) const {
  return {run.standard_error, sanitized().program.value(), artifact_.sources};
}

std::optional<TestRun> BuiltSuite::list(const SuiteProgram& executable) const {
  if (!executable.program) {
    return std::nullopt;
  }
  RunLimits limits = tools_.assignment().limits;
  for (const Step& step : case_.steps) {
    limits.cpu = std::max(limits.cpu, limits_of(step).cpu);
  }
  const auto lock = tools_.gate().together();
  return run_tests(executable, suite_, {}, limits, limits.cpu, tools_);
}

std::vector<Diagnostic> BuiltSuite::broken_globals() const {
  constexpr std::size_t max_globals = 8;
  Suite trial = suite_;
  std::vector<Diagnostic>& broken = trial.workarounds.broken_globals;
  const auto start = [&](bool announces_globals) {
    trial.workarounds.announces_globals = announces_globals;
    return list(build(trial, Sanitizers::off)).value_or(TestRun());
  };
  while (!start(false).reached_main) {
    const TestRun run = start(true);
    if (run.reached_main || !run.last_global || broken.size() == max_globals) {
      return {};
    }
    broken.push_back(*run.last_global);
  }
  return broken;
}

SuiteProgram BuiltSuite::build(const Suite& suite, Sanitizers sanitizers) const {
  return tools_.get<SuiteBuilder>().build(suite, *artifact_.exercise, artifact_.sources,
                                          sanitizers);
}

const SuiteProgram& BuiltSuite::build(Sanitizers sanitizers) const {
  return builds_.get(sanitizers, [&] {
    return sanitizers == Sanitizers::on && !tools_.get<Toolchain>().compiler().can_sanitize()
               ? SuiteProgram()
               : build(suite_, sanitizers);
  });
}

const BuiltSuite& BuiltSuites::add(const Case& tests, Tools& tools) {
  const Suite* whole = test_of(tests.steps.front())->suite.get();
  Suite suite = *whole;
  const auto add_variant = [&](const std::optional<std::string>& only_instances) {
    suite.only_instances = only_instances;
    return &suites_.try_emplace({whole, only_instances}, tests, suite, *this, tools).first->second;
  };
  const BuiltSuite* built = add_variant(std::nullopt);
  auto listing = built->list(built->first_build());
  if (listing && !listing->reached_main && tools.assignment().partial_compile) {
    suite.workarounds.broken_globals = built->broken_globals();
    suites_.erase({whole, std::nullopt});
    built = add_variant(std::nullopt);
    listing = built->list(built->first_build());
  }
  // GoogleTest makes and prints the parameters of all its tests before it runs any.
  const auto has_parameters = [](const Step& step) { return !instances_of(step).empty(); };
  if (listing && listing->status == TestRun::TestStatus::unfinished &&
      std::ranges::any_of(tests.steps, has_parameters)) {
    for (const Step& step : tests.steps) {
      add_variant(instances_of(step));
    }
  }
  return *built;
}

const BuiltSuite& BuiltSuites::for_test(const Step& step) const {
  const Suite* whole = test_of(step)->suite.get();
  const auto apart = suites_.find({whole, instances_of(step)});
  return apart != suites_.end() ? apart->second : suites_.at({whole, std::nullopt});
}

}  // namespace grader::suites
