#include "grader/judge/crashes/rerun.hpp"

#include <algorithm>

#include "grader/assignment/whole_program.hpp"
#include "grader/judge/call_session.hpp"
#include "grader/judge/crashes/report.hpp"
#include "grader/judge/dependencies.hpp"
#include "grader/judge/programs/execution.hpp"
#include "grader/toolchain/sanitizers.hpp"

namespace grader::crashes {
namespace {

RunLimits with_overhead(RunLimits limits) {
  limits.cpu *= 4;
  limits.memory_mb = 2 * limits.memory_mb + 256;
  limits.output_kb += 256;
  return limits;
}

/// Whether the first run went on without the step, its process having been lost.
bool was_lost(const Step& step, const PartOutcomes& all) {
  return std::ranges::any_of(all.checks, [&](const Outcome& each) {
    const Attempt& attempt = each.attempt;
    return attempt.step == &step && attempt.stopped && attempt.verdict != Verdict::wrong_answer &&
           !attempt.stopped->blanks.contains("exception");
  });
}

Exercise with_sanitizers(Exercise exercise, Language language) {
  auto program = std::make_shared<WholeProgram>(*exercise.program);
  std::ranges::move(sanitizer_flags(language), std::back_inserter(program->flags[language]));
  program->limits = with_overhead(program->limits);
  exercise.program = std::move(program);
  return exercise;
}

}  // namespace

Rerunner::Rerunner(const RunContext& context, Tools& tools,
                   std::optional<SanitizerLevel> sanitizer_level)
    : context_(context),
      tools_(tools),
      run_environment_(context.run_environment),
      sanitizer_level_(sanitizer_level) {
  run_environment_.limits = with_overhead(run_environment_.limits);
}

std::optional<std::vector<CrashLog>> Rerunner::run(const Outcome& outcome,
                                                   const PartOutcomes& all) {
  const Program& program = context_.programs.at(all.part->exercise);
  if (program.built_from.empty()) {
    return std::nullopt;
  }
  const auto& trial = outcome.attempt.step->trial;
  return trial ? run_trial(*trial, program) : run_steps(outcome, all);
}

bool Rerunner::rebuild(const std::string& exercise) {
  if (programs_.empty()) {
    programs_ = context_.programs;
  }
  const auto [worked, is_new] = rebuilt_.try_emplace(exercise, false);
  Program& program = programs_.at(exercise);
  if (is_new && !program.failure && !program.built_from.empty()) {
    const Toolchain& toolchain = tools_.toolchain();
    const Assignment& assignment = context_.assignment;
    Build build =
        sanitizer_level_
            ? toolchain.build_sanitized(assignment, *program.exercise, program.built_from,
                                        *sanitizer_level_)
            : toolchain.build_with_lines(assignment, *program.exercise, program.built_from);
    if (build.program) {
      program.build = std::move(build);
      program.origin = Program::Origin::sanitized;
      worked->second = true;
    }
  }
  return worked->second;
}

std::optional<std::vector<CrashLog>> Rerunner::run_steps(const Outcome& outcome,
                                                         const PartOutcomes& all) {
  const auto lock = context_.gate.together();
  const Part& part = *all.part;
  const Case& where = *outcome.where;
  const Step& failed = *outcome.attempt.step;
  if (!rebuild(part.exercise)) {
    return std::nullopt;
  }
  StandIns stand_ins(context_.assignment, part, nullptr);
  const bool has_stand_ins = !own_calls(where, index_of(where, *outcome.check), part).empty();
  std::vector<const Step*> wanted;
  for (const std::size_t index : steps_to_run(where, {index_of(where, failed)}, part)) {
    const Step& step = where.steps[index];
    if (!step.code || (&step != &failed && was_lost(step, all)) ||
        (has_stand_ins && stand_ins.is_anothers_error(step))) {
      continue;
    }
    wanted.push_back(&step);
    for (const steps::Callee& callee : step.code->callees) {
      if (!callee.exercise.empty()) {
        rebuild(callee.exercise);
      }
    }
  }

  Evidence ignored;
  CallSession session(programs_, run_environment_, part, ignored,
                      has_stand_ins ? &stand_ins : nullptr);
  std::vector<CrashLog> heard;
  for (auto step = wanted.begin(); step != wanted.end() && session.is_sound(); ++step) {
    const Verdict verdict = session.replay(where, **step).verdict;
    if (verdict != Verdict::runtime_error && !session.is_sound()) {
      return std::nullopt;
    }
    if (verdict == Verdict::runtime_error && (*step == &failed || !session.is_sound())) {
      for (const auto& [exercise, text] : session.standard_errors()) {
        const Program& program = programs_.at(exercise);
        heard.push_back({text, *program.build.program, program.built_from, *step == &failed});
      }
    }
  }
  return heard;
}

std::optional<std::vector<CrashLog>> Rerunner::run_trial(const Trial& trial,
                                                         const Program& program) {
  const Language language =
      language_of_source(program.built_from.front().name).value_or(Language::cpp);
  const Exercise exercise = with_sanitizers(*program.exercise, language);
  if (!tools_.toolchain().compiler().can_sanitize()) {
    return std::nullopt;
  }
  auto runnable =
      tools_.whole_programs().build(submitted::Source{language, program.built_from}, exercise);
  if (runnable.failure) {
    return std::nullopt;
  }
  runnable.command.environment = report_environment();

  const auto lock = context_.gate.together();
  const programs::Execution execution(
      runnable, trial, exercise, context_.assignment, exercise.program->limits.cpu,
      {run_environment_.sandbox, run_environment_.scratch, context_.gate});
  if (const auto failure = execution.failure();
      failure && failure->verdict != Verdict::runtime_error) {
    return std::nullopt;
  }
  return std::vector<CrashLog>{{execution.first_words(), runnable.command.program,
                                program.built_from, true, runnable.files}};
}

}  // namespace grader::crashes
