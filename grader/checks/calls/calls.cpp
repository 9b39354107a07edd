#include "grader/checks/calls/calls.hpp"

#include <algorithm>

#include "grader/checks/calls/call_session.hpp"
#include "grader/checks/calls/leak_run.hpp"
#include "grader/checks/calls/part_run.hpp"
#include "grader/checks/calls/rerun.hpp"
#include "grader/lang/cpp/build/toolchain.hpp"
#include "grader/lang/cpp/crashes/diagnosis.hpp"
#include "grader/lang/cpp/crashes/report.hpp"
#include "grader/lang/cpp/crashes/second_fill.hpp"

namespace grader {
namespace {

/// Fails all the part's checks, including Python-only ones. With no file to tell the student's
/// language, such a part is as missing as any other.
PartOutcomes failed_in_any_language(const RunContext& context, const Part& part,
                                    const Failure& failure) {
  PartOutcomes outcomes = context.checks_of(part);
  for (Outcome& outcome : outcomes.checks) {
    outcome.attempt.stop(failure);
  }
  return outcomes;
}

PartOutcomes run_refilled(const RunContext& context, const Part& part, const CallServer& first,
                          const Uninitialised& unset) {
  auto program = std::make_shared<CallServer>(first);
  program->environment = {heap_fill};
  if (unset.on_stack) {
    const auto lock = context.tools.gate().together();
    // The rewritten files may not compile. Then use the originals, with only the compiler's fill.
    for (const auto* files : {&unset.refilled, &first.sources}) {
      const Build& build = program->build = context.tools.get<Toolchain>().build_variant(
          *first.exercise, *files, {.fill = Fill::zero});
      if (build.program && build.errors.size() == first.build.errors.size() &&
          build.uncallable == first.uncallable) {
        break;
      }
    }
  }
  if (!program->build.program) {
    return {&part};
  }
  Artifacts artifacts = context.artifacts;
  artifacts[part.exercise] = std::move(program);
  const PartOutcomes outcomes = run_part({context.tools, artifacts}, part);
  // If a step hit a limit, later steps ran without its effects, so the outcomes are discarded.
  return outcomes.hit_limit ? PartOutcomes{&part} : outcomes;
}

PartOutcomes screen_part(const RunContext& context, const Part& part) {
  Artifacts artifacts = context.artifacts;
  if (const CallServer* built = as_call_server(context.artifact_of(part))) {
    auto program = std::make_shared<CallServer>(*built);
    program->environment = context.screening->environment;
    artifacts[part.exercise] = std::move(program);
  }
  return run_part({.tools = context.tools, .artifacts = artifacts, .screening = context.screening},
                  part);
}

/// Reruns crashed checks to find where they crash. The parts must have been built from source.
void explain_crashes(const RunContext& context, const std::vector<PartOutcomes*>& parts) {
  const bool suspects_null = std::ranges::any_of(
      parts, [](const PartOutcomes* each) { return crashes::may_come_of_null(*each); });
  crashes::Rerunner quick(context, {.with_lines = true});
  crashes::Rerunner thorough(
      context,
      {.sanitizer_level = suspects_null ? SanitizerLevel::usual : SanitizerLevel::without_null});
  for (PartOutcomes* part : parts) {
    crashes::explain_crashes(
        *part, context.artifact_of(*part->part).sources, context.tools,
        {.quick = [&](const Outcome& crash) { return quick.run(crash, *part); },
         .thorough = [&](const Outcome& crash) { return thorough.run(crash, *part); }});
  }
}

class CallProbe : public CallSession {
 public:
  using CallSession::CallSession;

 private:
  void describe(Attempt& attempt) override {
    CallSession::describe(attempt);
    if (const auto report = crashes::read_report(attempt.standard_error);
        report && attempt.stopped) {
      attempt.sanitizer_finding = {"generate.sanitizer", {{"kind", report->kind}}};
    }
  }
};

class CallChecks : public CheckKind {
 public:
  bool takes(const Exercise& exercise, std::optional<Language> language) const override {
    return exercise.has_interface() && (!language || (*language)->is_compiled);
  }

  std::shared_ptr<const Artifact> build(const Artifact& common, Tools& tools) const override {
    auto program = std::make_shared<CallServer>(common);
    const auto lock = tools.gate().together();
    program->take(tools.get<Toolchain>().build(*common.exercise, common.sources));
    return program;
  }

  std::shared_ptr<const Artifact> adopt(const Artifact& common, const std::string& bytes,
                                        Tools& tools) const override {
    auto program = std::make_shared<CallServer>(common);
    program->origin = origin_of(bytes);
    program->build.files = std::make_shared<TempDir>(tools.scratch());
    program->build.program = *program->build.files / common.exercise->name;
    write_executable(*program->build.program, bytes);
    return program;
  }

  void run(const RunContext& context, const std::vector<const Part*>& parts,
           SubmissionOutcomes& all) const override {
    std::vector<PartOutcomes*> built_here;
    for (const Part* part : parts) {
      if (context.screening != nullptr) {
        all.of(*part) = screen_part(context, *part);
        continue;
      }
      const Artifact& artifact = context.artifact_of(*part);
      PartOutcomes& outcomes = all.of(*part) = run_part(context, *part);
      if (outcomes.checks.empty() && artifact.failure &&
          artifact.failure->verdict != Verdict::compile_error) {
        outcomes = failed_in_any_language(context, *part, *artifact.failure);
      }
      if (artifact.executable && context.recordings == nullptr) {
        crashes::require_working_loader(outcomes, context.tools);
        fail_uninitialised(
            outcomes, artifact.sources,
            [&](const Uninitialised& unset) {
              return run_refilled(context, *part, *as_call_server(artifact), unset);
            },
            [&] { return run_part(context, *part); });
        judge_no_leaks(context, outcomes);
        built_here.push_back(&outcomes);
      }
    }
    explain_crashes(context, built_here);
  }

  std::unique_ptr<Session> open(const RunContext& context, const Part& part) const override {
    return std::make_unique<CallProbe>(context.artifacts, context.run_environment, part);
  }

  std::shared_ptr<const Artifact> build_strict(const Artifact& plain, Tools& tools) const override {
    return plain.executable ? as_call_server(plain)->instrumented(
                                  {.sanitizer_level = SanitizerLevel::strict}, tools)
                            : nullptr;
  }
};

}  // namespace

const CheckKind& call_checks() {
  static const CallChecks kind;
  return kind;
}

}  // namespace grader
