#include "grader/lang/cpp/crashes/program_leaks.hpp"

#include <algorithm>

#include "grader/lang/cpp/build/sanitizers.hpp"
#include "grader/lang/cpp/build/toolchain.hpp"
#include "grader/lang/cpp/crashes/memory_errors.hpp"
#include "grader/lang/cpp/crashes/report.hpp"
#include "grader/util/errors.hpp"

namespace grader::crashes {
namespace {

// These are counts and not times, so that every run looks at the same trials.
constexpr int max_sanitized_overruns = 3;
constexpr int max_placed_leaks = 3;

/// The trials with this verdict: public ones first, and then from the smallest input up.
std::vector<Outcome*> trials_with(Verdict verdict, PartOutcomes& outcomes) {
  std::vector<Outcome*> found;
  for (Outcome& outcome : outcomes.checks) {
    if (outcome.verdict() == verdict) {
      found.push_back(&outcome);
    }
  }
  std::ranges::stable_sort(found, {}, [](const Outcome* each) {
    return std::pair(each->check->hidden, fs::file_size(each->check->standalone->input));
  });
  return found;
}

/// Returns nothing if the program cannot be built with sanitizers.
std::optional<ProgramReruns::Variant> sanitized_variant(const std::vector<SourceFile>& files,
                                                        const ProgramReruns& reruns, Tools& tools) {
  ProgramReruns::Variant variant{files, sanitizer_flags(), report_environment()};
  variant.flags.emplace_back("-w");  // The assignment's flags may turn a new warning into an error.
  try {
    if (tools.get<Toolchain>().compiler().can_sanitize() && reruns.builds(variant)) {
      return variant;
    }
  } catch (const InputError&) {  // The assignment's flags do not go with these.
  }
  return std::nullopt;
}

}  // namespace

void judge_no_leaks(PartOutcomes& outcomes, const std::vector<SourceFile>& files,
                    const ProgramReruns& reruns, Tools& tools) {
  const Rule* rule = leak_rule_to_decide(outcomes, tools);
  if (rule == nullptr) {
    return;
  }
  const auto variant = sanitized_variant(files, reruns, tools);
  if (!variant) {
    outcomes.findings.push_back(undecided_leak_finding(*rule));
    return;
  }
  int overruns = 0;
  for (const Outcome* trial : trials_with(Verdict::passed, outcomes)) {
    const auto logs = reruns.check(*variant, *trial->check);
    if (!logs) {
      if (++overruns == max_sanitized_overruns) {
        return;
      }
    } else if (failed_to_start(logs->front())) {
      outcomes.findings.push_back(undecided_leak_finding(*rule));
      return;
    } else if (const auto error = memory_error_in(logs->front(), tools)) {
      const auto position = static_cast<std::size_t>(trial - outcomes.checks.data());
      outcomes.findings.push_back(leak_finding(*rule, *error, trial->check->source, position));
      return;
    }
  }
}

void explain_leaks(PartOutcomes& outcomes, const std::vector<SourceFile>& files,
                   const ProgramReruns& reruns, Tools& tools) {
  int reruns_left = tools.options().explain_crashes ? max_placed_leaks : 0;
  for (Outcome* trial : trials_with(Verdict::runtime_error, outcomes)) {
    Attempt& attempt = trial->attempt;
    const std::size_t report = attempt.standard_error.rfind("\nERROR: leak\n");
    if (report == std::string::npos) {
      continue;
    }
    attempt.standard_error.erase(report);
    attempt.stopped = {"memory.leak.unplaced"};
    const auto variant = reruns_left-- > 0 ? sanitized_variant(files, reruns, tools) : std::nullopt;
    if (const auto logs = variant ? reruns.check(*variant, *trial->check) : std::nullopt) {
      attempt.stopped = memory_error_in(logs->front(), tools).value_or(*attempt.stopped);
    }
  }
}

}  // namespace grader::crashes
