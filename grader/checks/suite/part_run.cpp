#include "grader/checks/suite/part_run.hpp"

#include "grader/checks/suite/built_suite.hpp"
#include "grader/lang/cpp/crashes/diagnosis.hpp"
#include "grader/lang/cpp/crashes/memory_errors.hpp"
#include "grader/run/hints.hpp"
#include "grader/run/schedule.hpp"

namespace grader::suites {
namespace {

class PartRun {
 public:
  PartRun(const RunContext& context, const Part& part) : context_(context), part_(part) {}

  PartOutcomes run() {
    const Artifact& artifact = context_.artifact_of(part_);
    PartOutcomes outcomes = run_one_by_one(
        context_, part_, artifact.failure,
        [&](const Step& step, Allowance allowance) { return attempt(step, allowance); });
    if (!artifact.failure) {
      crashes::require_working_loader(outcomes, context_.tools);
      judge_memory(outcomes);
    }
    if (!artifact.failure && context_.screening == nullptr) {
      crashes::explain_crashes(outcomes, artifact.sources, context_.tools,
                               {.thorough = [&](const Outcome& crash) { return rerun(crash); }});
    }
    add_hints(outcomes, *artifact.exercise);
    return outcomes;
  }

 private:
  const BuiltSuite& suite_of(const Step& step) const {
    return dynamic_cast<const BuiltSuites&>(context_.artifact_of(part_)).for_test(step);
  }

  /// A run with sanitizers decides the test only if they neither stopped it nor made it too slow.
  Attempt attempt(const Step& step, Allowance allowance) {
    const BuiltSuite& suite = suite_of(step);
    const RunLimits limits = suite.limits_of(step);
    const auto variables = context_.screening != nullptr ? context_.screening->environment
                                                         : std::vector<std::string>();
    if (const SuiteProgram& first = suite.first_build(); first.sanitizers == Sanitizers::on) {
      const auto lock = context_.tools.gate().together();
      const TestRun& run = sanitized_runs_[&step] =
          suite.run(first, step, time_for(allowance, limits.cpu), variables);
      if (!run.ending && run.usage.cpu <= limits.cpu) {
        return suite.wording().of(run, first);
      }
      if (crashes::failed_to_start(suite.log_of(run))) {
        sanitized_runs_.erase(&step);
      }
    }
    const SuiteProgram& plain = suite.plain();
    if (!plain.program) {
      return {.verdict = Verdict::compile_error,
              .stopped = suite.wording().of(plain.errors.front())};
    }
    TestRun run;
    run_timed(context_.tools.gate(), allowance, limits.cpu, [&](sandbox::Duration time) {
      run = suite.run(plain, step, time, variables);
      const RunEnd end{run.ending ? cause_of(run.ending->message) : Cause::other,
                       !run.ending && run.usage.cpu > limits.cpu, run.usage.wall};
      if (end.is_late) {
        run = {.ending = out_of_time(run.usage, limits, false)};
      }
      return end;
    });
    return suite.wording().of(run, plain);
  }

  /// The leak or the memory error of a test. One that follows a failed assertion does not count,
  /// since the test itself may then skip its clean-up or go out of bounds.
  std::optional<Message> memory_error_of(const Outcome& outcome) {
    const BuiltSuite& suite = suite_of(*outcome.check);
    TestRun& run = sanitized_runs_.at(outcome.check);
    if (run.ending && is_overrun(run.ending->verdict) && outcome.verdict() == Verdict::passed) {
      run = suite.run_sanitized(*outcome.check);
    }
    if (!run.assertions.empty() || run.exception || (!run.leaks && !run.ending)) {
      return std::nullopt;
    }
    const auto error = crashes::memory_error_in(suite.log_of(run), context_.tools);
    return error || !run.leaks ? error : Message{"memory.leak.unplaced"};
  }

  void judge_memory(PartOutcomes& outcomes) {
    const Rule* rule = part_.leak_rule();
    std::optional<Finding> finding;
    for (const bool hidden : {false, true}) {  // A student can be told more of a public test.
      for (Outcome& outcome : outcomes.checks) {
        const Step& step = *outcome.check;
        const bool passed = outcome.verdict() == Verdict::passed;
        const bool fails_test = passed && test_of(step)->no_leaks;
        if (step.hidden != hidden || (!fails_test && (rule == nullptr || finding))) {
          continue;
        }
        if (!sanitized_runs_.contains(&step)) {
          if (fails_test) {
            outcome.attempt.stop({Verdict::pending, {"memory.undecided"}});
          } else if (passed) {
            finding = crashes::undecided_leak_finding(*rule);
          }
        } else if (const auto error = memory_error_of(outcome); error && fails_test) {
          outcome.attempt.stop({Verdict::rule_broken, *error});
        } else if (error) {
          finding = crashes::leak_finding(*rule, *error, step.source, outcomes.checks.size());
        }
      }
    }
    if (finding) {
      outcomes.findings.push_back(*finding);
    }
  }

  std::optional<std::vector<CrashLog>> rerun(const Outcome& crash) {
    const BuiltSuite& suite = suite_of(*crash.check);
    if (!suite.sanitized().program) {
      return std::nullopt;
    }
    const auto known = sanitized_runs_.find(crash.check);
    return std::vector{suite.log_of(
        known != sanitized_runs_.end() ? known->second : suite.run_sanitized(*crash.check))};
  }

  const RunContext& context_;
  const Part& part_;
  std::map<const Step*, TestRun> sanitized_runs_;
};

}  // namespace

PartOutcomes run_suite_part(const RunContext& context, const Part& part) {
  return PartRun(context, part).run();
}

}  // namespace grader::suites
