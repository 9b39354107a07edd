#include "grader/checks/calls/rerun.hpp"

#include <algorithm>

#include "grader/checks/calls/call_session.hpp"
#include "grader/run/dependencies.hpp"

namespace grader::crashes {

bool was_lost(const Step& step, const PartOutcomes& all) {
  return std::ranges::any_of(all.checks, [&](const Outcome& each) {
    const Attempt& attempt = each.attempt;
    return attempt.step == &step && attempt.stopped && attempt.verdict != Verdict::wrong_answer &&
           !attempt.stopped->blanks.contains("exception");
  });
}

Rerunner::Rerunner(const RunContext& context, BuildVariant variant)
    : context_(context),
      run_environment_(context.run_environment),
      variant_(variant),
      artifacts_(context.artifacts) {
  run_environment_.limits = with_overhead(run_environment_.limits);
}

bool Rerunner::rebuild(const std::string& exercise) {
  const auto [worked, is_new] = rebuilt_.try_emplace(exercise, false);
  const CallServer* plain = as_call_server(*artifacts_.at(exercise));
  if (is_new && plain != nullptr && plain->language) {
    if (auto program = plain->instrumented(variant_, context_.tools)) {
      artifacts_[exercise] = std::move(program);
      worked->second = true;
    }
  }
  return worked->second;
}

std::optional<std::vector<CrashLog>> Rerunner::run(const Outcome& outcome,
                                                   const PartOutcomes& all) {
  const auto lock = context_.tools.gate().together();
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

  CallSession session(artifacts_, run_environment_, part, has_stand_ins ? &stand_ins : nullptr);
  std::vector<CrashLog> logs;
  for (auto step = wanted.begin(); step != wanted.end() && session.is_sound(); ++step) {
    const Verdict verdict = session.replay(where, **step).verdict;
    if (verdict != Verdict::runtime_error && !session.is_sound()) {
      return std::nullopt;
    }
    if (verdict == Verdict::runtime_error && (*step == &failed || !session.is_sound())) {
      for (const auto& [exercise, text] : session.standard_errors()) {
        const CallServer& program = *as_call_server(*artifacts_.at(exercise));
        logs.push_back({text, *program.build.program, program.sources, *step == &failed});
      }
    }
  }
  return logs;
}

}  // namespace grader::crashes
