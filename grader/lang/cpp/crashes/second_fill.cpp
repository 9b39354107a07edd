#include "grader/lang/cpp/crashes/second_fill.hpp"

#include <algorithm>

#include "grader/util/text.hpp"

namespace grader {
namespace {

/// A run that exceeded a limit proves nothing, since filling memory costs time and space.
bool has_answered(const Outcome& outcome) {
  const Verdict verdict = outcome.verdict();
  return verdict == Verdict::passed || verdict == Verdict::wrong_answer ||
         (verdict == Verdict::runtime_error && outcome.attempt.cause() != Cause::killed);
}

bool answers_differ(const Outcome& first, const Outcome& second) {
  if (first.check != second.check || !has_answered(first) || !has_answered(second)) {
    return false;
  }
  const auto answer = [](const Attempt& attempt) {
    return attempt.got + (attempt.sides ? attempt.sides->left + attempt.sides->right : "");
  };
  // Ignore output that contains an address, which differs in every run.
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

}  // namespace

void fail_uninitialised(PartOutcomes& outcomes, const std::vector<SourceFile>& files,
                        const std::function<PartOutcomes(const Uninitialised&)>& run_refilled,
                        const std::function<PartOutcomes()>& run_unchanged) {
  const Uninitialised unset = Uninitialised::in(files);
  const bool ran_out_of_time =
      std::ranges::count(outcomes.checks, Verdict::time_limit, &Outcome::verdict) > 0;
  if ((!unset.on_stack && !unset.on_heap) || ran_out_of_time ||
      std::ranges::none_of(outcomes.checks, has_answered)) {
    return;
  }
  const PartOutcomes second = run_refilled(unset);
  const auto changed = differences(outcomes, second);
  // Code that uses randomness changes its answers anyway, so compare with an unchanged rerun.
  if (changed.empty() || !differences(outcomes, run_unchanged()).empty()) {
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
