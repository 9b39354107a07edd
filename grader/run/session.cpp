#include "grader/run/session.hpp"

#include <chrono>
#include <nlohmann/json.hpp>

#include "grader/run/ending.hpp"
#include "grader/run/retry.hpp"
#include "grader/run/ties.hpp"
#include "grader/steps/source.hpp"

namespace grader {

Session::Session(const RunEnvironment& run_environment)
    : run_environment_(run_environment),
      turn_limits_(sandbox_limits(run_environment.limits,
                                  time_for(Allowance::full, run_environment.limits.cpu),
                                  run_environment.given_bytes())) {}

Session::Result Session::run(const Case& where, const Step& step) {
  const auto start = std::chrono::steady_clock::now();
  Result result{.attempt = replay(where, step)};
  RunEnd end{.cause = result.attempt.cause(),
             .by_the_clock = std::chrono::steady_clock::now() - start};
  if (is_sound_) {
    if (const auto usage = turn_usage(); usage.cpu > run_environment_.limits.cpu) {
      result.attempt.stop(out_of_time(usage, run_environment_.limits, false));
      end.is_late = true;
      lose();
    }
  }
  result.is_doubtful = end.is_doubtful(run_environment_.limits.cpu);
  if (result.attempt.verdict != Verdict::passed) {
    describe(result.attempt);
    reconsider_tie(where, step, result.attempt);
  }
  return result;
}

void Session::reconsider_tie(const Case& where, const Step& step, Attempt& attempt) {
  // Only a step that the teacher wrote, and that needs no other step, is safe to run again.
  if (attempt.verdict != Verdict::wrong_answer || attempt.stopped || !step.code || step.line == 0 ||
      !step.needs.empty() || step.want.find('.') == std::string::npos) {
    return;
  }
  const steps::Tolerance tolerance = expectation(where, step).tolerance();
  const auto is_near = [&](const std::string& got) {
    return steps::matches(got, step.want, {.last_digit = true}, tolerance);
  };
  if (!tolerance.is_default || !(is_near(attempt.got) || is_near(attempt.shown))) {
    return;
  }
  const std::string written = step.source.substr(0, step.source.find("  #"));
  steps::Vocabulary vocabulary;
  for (const steps::Callee& callee : step.code->callees) {
    vocabulary.declared.emplace(callee.name, callee);
  }
  for (const std::string& source : perturbed_copies(written, uses_float_)) {
    Step moved = step;
    moved.source = source;
    try {
      moved.code = steps::parse_code(steps::translate(source, vocabulary));
    } catch (const std::invalid_argument&) {
      return;
    }
    if (is_sound_ && replay(where, moved).verdict == Verdict::passed) {
      if (may_be_order_of_operations(written, step.want)) {
        attempt = {.step = &step};
      } else {
        attempt.stop({Verdict::pending, {"tie"}});
      }
      return;
    }
  }
}

}  // namespace grader
