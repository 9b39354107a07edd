#include "grader/judge/crashes/inquest.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "grader/judge/crashes/explanation.hpp"
#include "grader/judge/crashes/rerun.hpp"

namespace grader::crashes {
namespace {

/// For each part. It is a count and not a time, so that every run explains the same checks.
constexpr std::size_t max_reruns = 3;

bool is_crash(const Attempt& attempt) {
  static const std::set<std::string> keys = {
      "crash.abort",         "crash.division", "crash.empty", "crash.exception", "crash.index",
      "crash.memory_access", "crash.signal",   "crash.stack", "trial.abort",     "trial.trap"};
  return attempt.verdict == Verdict::runtime_error && attempt.stopped &&
         keys.contains(attempt.stopped->key);
}

bool may_come_of_null(const PartOutcomes& outcomes) {
  return std::ranges::any_of(outcomes.checks, [](const Outcome& outcome) {
    const auto& stopped = outcome.attempt.stopped;
    return stopped && (stopped->key == "crash.memory_access" || stopped->key == "crash.signal");
  });
}

/// The checks that are worth running again, most worthwhile first. A function that ends without its
/// `return` may not crash at all, and just give a wrong answer.
std::vector<Outcome*> suspects_in(PartOutcomes& outcomes, const Build& build) {
  std::vector<Outcome*> suspects;
  for (Outcome& outcome : outcomes.checks) {
    if (is_crash(outcome.attempt) ||
        (outcome.verdict() == Verdict::wrong_answer && build.may_lack_return)) {
      suspects.push_back(&outcome);
    }
  }
  std::ranges::stable_sort(suspects, {}, [](const Outcome* each) {
    return std::pair(each->check->hidden, !is_crash(each->attempt));
  });
  return suspects;
}

std::optional<Explanation> examine(const std::vector<Testimony>& heard, const Attempt& attempt,
                                   const Toolchain& toolchain) {
  for (const Testimony& each : heard) {
    if (const auto report = read_report(each.standard_error)) {
      return explain({*report, toolchain.own_lines(each.program, report->stack, each.files),
                      toolchain.own_lines(each.program, report->freed_by, each.files), each.files,
                      each.is_same_step},
                     attempt);
    }
  }
  return std::nullopt;
}

void explain_part(PartOutcomes& outcomes, const Build& build, Rerunner& rerunner,
                  Workshop& workshop) {
  std::map<const Step*, std::optional<Explanation>> known;  // Many checks may need one failed step.
  bool is_worthwhile = true;
  for (Outcome* outcome : suspects_in(outcomes, build)) {
    Attempt& attempt = outcome->attempt;
    if (!known.contains(attempt.step) && is_worthwhile && known.size() < max_reruns) {
      const auto heard = rerunner.run(*outcome, outcomes);
      is_worthwhile = heard.has_value();
      known[attempt.step] = heard ? examine(*heard, attempt, workshop.toolchain()) : std::nullopt;
    }
    if (const auto found = known.find(attempt.step); found != known.end() && found->second) {
      found->second->add_to(attempt);
    }
  }
}

}  // namespace

void explain_crashes(std::vector<PartOutcomes>& parts, const Hearing& hearing, Workshop& workshop) {
  const bool suspects_null = std::ranges::any_of(parts, may_come_of_null);
  Rerunner rerunner(hearing, workshop, suspects_null ? Scrutiny::usual : Scrutiny::without_null);
  for (PartOutcomes& outcomes : parts) {
    try {
      explain_part(outcomes, hearing.programs.at(outcomes.part->exercise).build, rerunner,
                   workshop);
    } catch (const std::exception&) {
      return;  // The marks are all known, and a fault of the machine must not cost them now.
    }
  }
}

}  // namespace grader::crashes
