#include "grader/checks/io/io.hpp"

#include <algorithm>

#include "grader/checks/io/execution.hpp"
#include "grader/checks/io/listed_files.hpp"
#include "grader/checks/io/mixed_inputs.hpp"
#include "grader/checks/io/time_limit.hpp"
#include "grader/checks/io/trial_run.hpp"
#include "grader/checks/io/validator.hpp"
#include "grader/lang/support.hpp"
#include "grader/run/evidence.hpp"
#include "grader/run/hints.hpp"

namespace grader {
namespace programs {
namespace {

struct BuiltProgram : Artifact {
  BuiltProgram(const Artifact& common, Program built)
      : Artifact(common), program(std::move(built)) {
    failure = program.failure;
    if (!failure && language && (*language)->is_compiled) {
      executable = program.command.program;
    }
  }

  Program program;
};

/// Turns untested rounding ties into wrong answers if many trials failed. Real ties are rare, so
/// last digits that are often wrong have been truncated or miscalculated.
void reject_frequent_ties(std::vector<Outcome>& checks) {
  const auto failed = std::ranges::count_if(
      checks, [](const Outcome& each) { return each.verdict() != Verdict::passed; });
  for (Outcome& each : checks) {
    if (failed > 1 + std::ssize(checks) / 10 && each.attempt.cause() == Cause::untested_tie) {
      each.attempt.verdict = Verdict::wrong_answer;
      each.attempt.stopped.reset();
    }
  }
}

PartOutcomes run_trials(const RunContext& context, const Part& part, Program program) {
  if (context.screening != nullptr) {
    std::ranges::copy(context.screening->environment,
                      std::back_inserter(program.command.environment));
  }
  PartOutcomes outcomes =
      run_one_by_one(context, part, program.failure, [&](const Step& step, Allowance allowance) {
        return run_trial(step, program, allowance, context.tools);
      });
  reject_frequent_ties(outcomes.checks);
  return outcomes;
}

ProgramReruns reruns_of(const RunContext& context, const Part& part, const BuiltProgram& first) {
  using Variant = ProgramReruns::Variant;
  const auto rebuild = [&context, &first](const Variant& variant) {
    Program program = variant.files.empty()
                          ? first.program
                          : build_solution({*first.language, variant.files}, *first.exercise,
                                           context.tools, variant.flags);
    auto& environment = program.command.environment;
    environment.insert(environment.end(), variant.environment.begin(), variant.environment.end());
    return program;
  };
  const auto run_part = [&context, &part, rebuild](const Variant& variant) {
    const Program program = rebuild(variant);
    return program.failure ? std::nullopt : std::optional(run_trials(context, part, program));
  };
  const auto run_check = [&context, rebuild](
                             const Variant& variant,
                             const Step& step) -> std::optional<std::vector<CrashLog>> {
    Program program = rebuild(variant);
    if (program.failure) {
      return std::nullopt;
    }
    program.limits = with_overhead(program.limits);
    const auto execution =
        Execution::timed(program, *trial_of(step), Allowance::full, context.tools);
    if (const auto failure = execution->failure();
        failure && failure->verdict != Verdict::runtime_error) {
      return std::nullopt;
    }
    return std::vector<CrashLog>{
        {execution->crash_report(), program.command.program, variant.files, true, program.files}};
  };
  return {run_part, run_check,
          [rebuild](const Variant& variant) { return !rebuild(variant).failure; }};
}

class IoChecks : public CheckKind {
 public:
  const CheckFormat* format() const override { return &io_format(); }

  std::string finish_import(const ImportDraft& draft, const RunOptions& options) const override {
    const std::string listed = list_project_files(draft);
    return listed + settle_time_limits(draft.folder, draft.path, options);
  }

  void validate(const Assignment& assignment) const override {
    for (const Step& step : assignment.all_steps()) {
      require_sound_options(step, assignment);
    }
  }

  void require(const Exercise& exercise, Tools& tools) const override {
    tools.get<Validators>().of(exercise);
  }

  std::shared_ptr<const Artifact> build(const Artifact& common, Tools& tools) const override {
    return std::make_shared<BuiltProgram>(
        common, build_solution({*common.language, common.sources}, *common.exercise, tools));
  }

  std::shared_ptr<const Artifact> adopt(const Artifact& common, const std::string& bytes,
                                        Tools& tools) const override {
    return std::make_shared<BuiltProgram>(common, take_executable(bytes, *common.exercise, tools));
  }

  void run(const RunContext& context, const std::vector<const Part*>& parts,
           SubmissionOutcomes& all) const override {
    for (const Part* part : parts) {
      const Artifact& artifact = context.artifact_of(*part);
      const auto* built = dynamic_cast<const BuiltProgram*>(&artifact);
      PartOutcomes& outcomes = all.of(*part) =
          run_trials(context, *part,
                     built != nullptr ? built->program : Program{{.failure = artifact.failure}});
      add_hints(outcomes, *artifact.exercise);
      outcomes.findings = judge_rules(outcomes, *artifact.exercise,
                                      {.is_from_source = artifact.language.has_value()});
      if (built != nullptr && artifact.language && !artifact.failure &&
          context.screening == nullptr) {
        artifact.language->support().examine(outcomes, artifact.sources,
                                             reruns_of(context, *part, *built), context.tools);
      }
    }
  }

  bool agrees(const RunContext& context, const Part& part,
              const Artifact& reference) const override {
    const auto* built = dynamic_cast<const BuiltProgram*>(&context.artifact_of(part));
    const auto* model = dynamic_cast<const BuiltProgram*>(&reference);
    return built == nullptr || model == nullptr || model->failure ||
           agrees_on_mixed_inputs(built->program, model->program, part, context.tools);
  }
};

}  // namespace
}  // namespace programs

const CheckKind& io_checks() {
  static const programs::IoChecks kind;
  return kind;
}

}  // namespace grader
