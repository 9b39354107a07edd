#include "grader/judge/second_fill.hpp"

#include <algorithm>
#include <utility>

#include "grader/assignment/whole_program.hpp"
#include "grader/toolchain/uninitialised.hpp"
#include "grader/util/text.hpp"

namespace grader {
namespace {

/// malloc then fills what it gives with 0x7f and what it takes back with 0x80, but for its cache.
const std::string heap_fill = "GLIBC_TUNABLES=glibc.malloc.perturb=128:glibc.malloc.tcache_count=0";

/// Filling takes time and memory, so passing a limit shows nothing.
bool has_answered(const Outcome& outcome) {
  const Verdict verdict = outcome.verdict();
  const auto& stopped = outcome.attempt.stopped;
  return verdict == Verdict::passed || verdict == Verdict::wrong_answer ||
         (verdict == Verdict::runtime_error && (!stopped || stopped->key != "crash.killed"));
}

bool answers_differ(const Outcome& first, const Outcome& second) {
  if (first.check != second.check || !has_answered(first) || !has_answered(second)) {
    return false;
  }
  const auto answer = [](const Attempt& attempt) {
    return attempt.got + (attempt.sides ? attempt.sides->left + attempt.sides->right : "");
  };
  // An address is bound to differ.
  return first.verdict() != second.verdict() || (answer(first.attempt) != answer(second.attempt) &&
                                                 first.attempt.got.find("0x") == std::string::npos);
}

std::vector<std::size_t> differences(const PartOutcomes& first, const PartOutcomes& second) {
  std::vector<std::size_t> found;
  for (std::size_t i = 0; i < std::min(first.checks.size(), second.checks.size()); ++i) {
    if (answers_differ(first.checks[i], second.checks[i])) {
      found.push_back(i);
    }
  }
  return found;
}

PartOutcomes run_refilled_calls(const Part& part, const Uninitialised& unset,
                                const RunContext& context, Tools& tools) {
  Programs programs = context.programs;
  Program& program = programs.at(part.exercise);
  program.environment = {heap_fill};
  if (unset.on_stack) {
    const auto lock = context.gate.together();
    const Build first = program.build;
    // What was added to the files may not compile. The compiler's own fill is then all there is.
    for (const auto* files : {&unset.refilled, &std::as_const(program.built_from)}) {
      program.build =
          tools.toolchain().build_zero_filled(context.assignment, *program.exercise, *files);
      if (program.build.program && program.build.errors.size() == first.errors.size() &&
          program.build.uncallable == first.uncallable) {
        break;
      }
    }
  }
  if (!program.build.program) {
    return {&part};
  }
  const PartOutcomes outcomes =
      run_part({context.assignment, programs, context.run_environment, context.gate,
                context.public_only, nullptr, context.until_failure},
               part);
  // After a step that hit a limit, the others have gone on without what it does.
  return outcomes.hit_limit ? PartOutcomes{&part} : outcomes;
}

programs::Runnable refilled_program(programs::Runnable runnable, const Uninitialised& unset,
                                    const Program& program, Tools& tools) {
  if (unset.on_stack) {
    const Language language = runnable.language;
    Exercise exercise = *program.exercise;
    auto settings = std::make_shared<WholeProgram>(*exercise.program);
    auto& flags = settings->flags[language];
    flags.insert(flags.end(), {fill_flag(Fill::zero), "-w"});
    exercise.program = std::move(settings);
    for (const auto* files : {&unset.refilled, &program.built_from}) {
      runnable = tools.whole_programs().build(submitted::Source{language, *files}, exercise);
      if (!runnable.failure) {
        break;
      }
    }
  }
  runnable.command.environment.push_back(heap_fill);
  return runnable;
}

}  // namespace

void fail_uninitialised(PartOutcomes& outcomes, const RunContext& context, Tools& tools,
                        const programs::Runnable* whole) {
  const Part& part = *outcomes.part;
  const Program& program = context.programs.at(part.exercise);
  const Uninitialised unset = Uninitialised::in(program.built_from);
  const bool ran_out_of_time =
      std::ranges::count(outcomes.checks, Verdict::time_limit, &Outcome::verdict) > 0;
  if ((!unset.on_stack && !unset.on_heap) || ran_out_of_time ||
      std::ranges::none_of(outcomes.checks, has_answered)) {
    return;
  }
  const auto run_whole = [&](const programs::Runnable& runnable) {
    return tools.whole_programs().run_part(part, runnable, context.public_only,
                                           context.until_failure);
  };
  const PartOutcomes second = whole != nullptr
                                  ? run_whole(refilled_program(*whole, unset, program, tools))
                                  : run_refilled_calls(part, unset, context, tools);
  const auto changed = differences(outcomes, second);
  // Code that draws on chance changes its answers with no help from us.
  if (changed.empty() ||
      !differences(outcomes, whole != nullptr ? run_whole(*whole) : run_part(context, part))
           .empty()) {
    return;
  }
  const Message why = {unset.names.empty() ? "cause.uninitialised" : "cause.uninitialised.named",
                       {{"names", join(unset.names, ", ")}}};
  for (const std::size_t i : changed) {
    Attempt& attempt = outcomes.checks[i].attempt;
    if (attempt.verdict == Verdict::passed) {
      attempt = second.checks[i].attempt;
    }
    attempt.hints = {why};
  }
}

}  // namespace grader
