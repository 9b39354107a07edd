#include "grader/checks/suite/suite.hpp"

#include <algorithm>

#include "grader/checks/suite/wording.hpp"
#include "grader/lang/cpp/crashes/diagnosis.hpp"
#include "grader/lang/cpp/crashes/memory_errors.hpp"
#include "grader/run/hints.hpp"
#include "grader/run/retry.hpp"
#include "grader/run/schedule.hpp"

namespace grader {
namespace suites {
namespace {

bool checks_memory(const Step& step, const Assignment& assignment) {
  const Part* part = assignment.find_part(step.part);
  return test_of(step)->no_leaks || (part != nullptr && crashes::leak_rule_of(*part) != nullptr);
}

/// A student's files, built with one suite.
class BuiltSuite {
 public:
  BuiltSuite(const Case& tests, const Artifact& artifact, Tools& tools)
      : case_(tests),
        suite_(*test_of(tests.steps.front())->suite),
        artifact_(artifact),
        tools_(tools),
        wording_(suite_, tests.steps.front().hidden, artifact.sources, tools.assignment()) {}

  const Wording& wording() const { return wording_; }

  /// If memory is checked, most students need only the build with sanitizers.
  const Executable& first_build() const {
    const bool needs_sanitizers = std::ranges::any_of(
        case_.steps, [&](const Step& step) { return checks_memory(step, tools_.assignment()); });
    return needs_sanitizers && sanitized().program ? sanitized() : plain();
  }

  const Executable& plain() const { return build(Sanitizers::off); }
  const Executable& sanitized() const { return build(Sanitizers::on); }

  RunLimits limits_of(const Step& step) const {
    RunLimits limits = tools_.assignment().limits;
    limits.cpu = test_of(step)->cpu.value_or(limits.cpu);
    return limits;
  }

  TestRun run(const Executable& executable, const Step& step, sandbox::Duration allowance) const {
    std::vector<std::string> names;
    for (const std::size_t earlier : step.after) {
      names.push_back(case_.steps[earlier].source);
    }
    names.push_back(step.source);
    return run_tests(executable, suite_, names, limits_of(step), allowance, tools_);
  }

  /// Runs the test with sanitizers and all the time that they may need.
  TestRun run_sanitized(const Step& step) const {
    constexpr int slowdown = 10;
    const Executable& executable = sanitized();
    const auto lock = tools_.gate().together();
    return run(executable, step, limits_of(step).cpu * slowdown);
  }

  CrashLog log_of(const TestRun& run) const {
    return {run.standard_error, sanitized().program.value(), artifact_.sources};
  }

 private:
  const Executable& build(Sanitizers sanitizers) const {
    return builds_.get(sanitizers, [&] {
      return sanitizers == Sanitizers::on && !tools_.get<Toolchain>().compiler().can_sanitize()
                 ? Executable()
                 : tools_.get<SuiteBuilder>().build(suite_, *artifact_.exercise, artifact_.sources,
                                                    sanitizers);
    });
  }

  const Case& case_;
  const Suite& suite_;
  const Artifact& artifact_;
  Tools& tools_;
  Wording wording_;
  Memo<Sanitizers, Executable> builds_;
};

struct BuiltSuites : Artifact {
  explicit BuiltSuites(const Artifact& common) : Artifact(common) {}

  std::map<const Suite*, BuiltSuite> suites;
};

/// Runs the tests of one part.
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
      crashes::explain_crashes(outcomes, artifact.sources, context_.tools,
                               {.thorough = [&](const Outcome& crash) { return rerun(crash); }});
    }
    add_hints(outcomes, *artifact.exercise);
    return outcomes;
  }

 private:
  const BuiltSuite& suite_of(const Step& step) const {
    return dynamic_cast<const BuiltSuites&>(context_.artifact_of(part_))
        .suites.at(test_of(step)->suite.get());
  }

  /// A run with sanitizers decides the test only if they neither stopped it nor made it too slow.
  Attempt attempt(const Step& step, Allowance allowance) {
    const BuiltSuite& suite = suite_of(step);
    const RunLimits limits = suite.limits_of(step);
    const sandbox::Duration time = time_for(allowance, limits.cpu);
    if (const Executable& first = suite.first_build(); first.sanitizers == Sanitizers::on) {
      const auto lock = context_.tools.gate().together();
      const TestRun& run = sanitized_runs_[&step] = suite.run(first, step, time);
      if (!run.ending && run.usage.cpu <= limits.cpu) {
        return suite.wording().of(run, first);
      }
      if (crashes::failed_to_start(suite.log_of(run))) {
        sanitized_runs_.erase(&step);
      }
    }
    const Executable& plain = suite.plain();
    if (!plain.program) {
      return {.verdict = Verdict::compile_error,
              .stopped = suite.wording().of(plain.errors.front())};
    }
    TestRun run;
    retry_alone_if_doubtful(context_.tools.gate(), [&] {
      run = suite.run(plain, step, time);
      const Cause cause = run.ending ? cause_of(run.ending->message) : Cause::other;
      const bool is_late = !run.ending && run.usage.cpu > limits.cpu;
      if (is_late) {
        run = {.ending = out_of_time(run.usage, limits, false)};
      }
      return allowance == Allowance::full &&
             (is_late || cause == Cause::killed ||
              (cause == Cause::waited && may_have_been_held_up(run.usage.wall, time)));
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
    const Rule* rule = crashes::leak_rule_of(part_);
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
          outcome.attempt.stop({Verdict::runtime_error, *error});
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

/// The cases that hold the exercise's suites, and that this run needs.
std::vector<const Case*> cases_of(const Exercise& exercise, const Tools& tools) {
  const Assignment& assignment = tools.assignment();
  const auto is_wanted = [&](const Step& step) {
    return step.is_check && assignment.find_part(step.part)->exercise == exercise.name &&
           !(tools.options().public_only && step.hidden);
  };
  std::vector<const Case*> cases;
  for (const Case& each : assignment.cases) {
    if (std::ranges::any_of(each.steps, is_wanted)) {
      cases.push_back(&each);
    }
  }
  return cases;
}

class SuiteChecks : public CheckKind {
 public:
  bool takes(const Exercise& exercise, std::optional<Language> /*language*/) const override {
    return exercise.format == format();
  }

  const CheckFormat* format() const override { return &suite_format(); }

  std::vector<std::string> packages(const Assignment& assignment) const override {
    std::set<std::string> names;
    for (const Case& each : assignment.cases) {
      if (const SuiteTest* test = each.steps.empty() ? nullptr : test_of(each.steps.front())) {
        names.insert(framework_with_key(test->suite->framework)->package);
      }
    }
    return {names.begin(), names.end()};
  }

  void require(const Exercise& exercise, Tools& tools) const override {
    for (const Case* each : cases_of(exercise, tools)) {
      tools.get<SuiteBuilder>().framework_of(*test_of(each->steps.front())->suite, exercise);
    }
  }

  std::shared_ptr<const Artifact> build(const Artifact& common, Tools& tools) const override {
    auto built = std::make_shared<BuiltSuites>(common);
    for (const Case* each : cases_of(*common.exercise, tools)) {
      const Suite* key = test_of(each->steps.front())->suite.get();
      const BuiltSuite& suite = built->suites.try_emplace(key, *each, *built, tools).first->second;
      const Executable& executable = suite.first_build();
      if (!tools.assignment().partial_compile && !executable.program) {
        built->failure = {Verdict::compile_error, suite.wording().of(executable.errors.front())};
        break;
      }
      for (const Diagnostic& error : executable.errors) {
        const Message told = suite.wording().of(error);
        if (executable.program && suite.wording().is_students_own(error) &&
            std::ranges::count(built->notes, told) == 0) {
          built->notes.insert(built->notes.end(), {told, {"note.was_set_aside", told.blanks}});
        }
      }
    }
    return built;
  }

  std::shared_ptr<const Artifact> adopt(const Artifact& common, const std::string& /*bytes*/,
                                        Tools& /*tools*/) const override {
    auto refused = std::make_shared<Artifact>(common);
    refused->failure = {Verdict::missing, {"trial.language", {{"languages", Language()->name}}}};
    return refused;
  }

  void run(const RunContext& context, const std::vector<const Part*>& parts,
           SubmissionOutcomes& all) const override {
    if (context.recordings != nullptr) {
      return;  // Suites have no stand-ins to record.
    }
    for (const Part* part : parts) {
      all.of(*part) = PartRun(context, *part).run();
    }
  }
};

}  // namespace
}  // namespace suites

const CheckKind& suite_checks() {
  static const suites::SuiteChecks kind;
  return kind;
}

}  // namespace grader
