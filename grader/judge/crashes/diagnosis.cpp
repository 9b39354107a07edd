#include "grader/judge/crashes/diagnosis.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "grader/judge/crashes/explanation.hpp"
#include "grader/judge/crashes/rerun.hpp"
#include "grader/util/cpp_tokens.hpp"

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

/// Whether the library ended it, and so only the line and perhaps some numbers are still to learn.
bool was_stopped_by_library(const Attempt& attempt) {
  static const std::set<std::string> keys = {"crash.empty", "crash.exception", "crash.index"};
  return is_crash(attempt) && !attempt.step->trial && keys.contains(attempt.stopped->key);
}

/// The library may then have been stopped by what was left in freed memory, and the cause lie
/// there.
bool frees_memory(const SourceFile& file) {
  return std::ranges::any_of(tokenize(file.text), [](const Token& token) {
    return token.text == "delete" || token.text == "free";
  });
}

/// Whether a report made without sanitizers tells the whole story. With no precompiled header it
/// lacks the index. And a huge one was most likely read from memory that a container had freed.
bool is_conclusive(const Message& found) {
  constexpr std::size_t max_digits = 5;
  const auto is_huge = [&](const char* name) {
    const auto number = found.blanks.find(name);
    return number != found.blanks.end() && number->second.size() > max_digits;
  };
  return found.key != "cause.outside" && !is_huge("index") && !is_huge("size");
}

bool may_come_of_null(const PartOutcomes& outcomes) {
  return std::ranges::any_of(outcomes.checks, [](const Outcome& outcome) {
    const auto& stopped = outcome.attempt.stopped;
    return stopped && (stopped->key == "crash.memory_access" || stopped->key == "crash.signal");
  });
}

/// The checks that are worth running again, public ones first.
std::vector<Outcome*> suspects_in(PartOutcomes& outcomes) {
  std::vector<Outcome*> suspects;
  for (Outcome& outcome : outcomes.checks) {
    if (is_crash(outcome.attempt)) {
      suspects.push_back(&outcome);
    }
  }
  std::ranges::stable_sort(suspects, {}, [](const Outcome* each) { return each->check->hidden; });
  return suspects;
}

std::optional<Explanation> examine(const std::vector<CrashLog>& heard, const Attempt& attempt,
                                   const Toolchain& toolchain) {
  for (const CrashLog& each : heard) {
    if (const auto report = read_report(each.standard_error)) {
      return explain({*report, toolchain.own_lines(each.program, report->stack, each.files),
                      toolchain.own_lines(each.program, report->freed_by, each.files), each.files,
                      each.is_same_step},
                     attempt);
    }
  }
  return std::nullopt;
}

/// One submission's. A build with sanitizers takes over ten times as long as one with only line
/// tables, so it is kept for the crashes that need it.
class CrashDiagnosis {
 public:
  CrashDiagnosis(const RunContext& context, Tools& tools, SanitizerLevel sanitizer_level)
      : tools_(tools), quick_(context, tools, {}), thorough_(context, tools, sanitizer_level) {}

  void explain_part(PartOutcomes& outcomes, const Program& program) {
    std::map<const Step*, std::optional<Explanation>> known;  // Many checks may need one step.
    is_worthwhile_ = true;
    for (Outcome* outcome : suspects_in(outcomes)) {
      Attempt& attempt = outcome->attempt;
      if (!known.contains(attempt.step) && is_worthwhile_ && known.size() < max_reruns) {
        known[attempt.step] = look_into(*outcome, outcomes, program);
      }
      if (const auto found = known.find(attempt.step); found != known.end() && found->second) {
        found->second->add_to(attempt);
      }
    }
  }

 private:
  std::optional<Explanation> look_into(const Outcome& outcome, const PartOutcomes& all,
                                       const Program& program) {
    if (was_stopped_by_library(outcome.attempt) &&
        std::ranges::none_of(program.built_from, frees_memory)) {
      auto found = rerun(quick_, outcome, all);
      if (!is_worthwhile_ || (found && is_conclusive(found->message))) {
        return found;
      }
    }
    return rerun(thorough_, outcome, all);
  }

  std::optional<Explanation> rerun(Rerunner& rerunner, const Outcome& outcome,
                                   const PartOutcomes& all) {
    const auto heard = rerunner.run(outcome, all);
    is_worthwhile_ = heard.has_value();
    return heard ? examine(*heard, outcome.attempt, tools_.toolchain()) : std::nullopt;
  }

  Tools& tools_;
  Rerunner quick_;
  Rerunner thorough_;
  bool is_worthwhile_ = true;  ///< To run more of the present part.
};

}  // namespace

void explain_crashes(std::vector<PartOutcomes>& parts, const RunContext& context, Tools& tools) {
  const bool suspects_null = std::ranges::any_of(parts, may_come_of_null);
  CrashDiagnosis diagnosis(context, tools,
                           suspects_null ? SanitizerLevel::usual : SanitizerLevel::without_null);
  for (PartOutcomes& outcomes : parts) {
    try {
      diagnosis.explain_part(outcomes, context.programs.at(outcomes.part->exercise));
    } catch (const std::exception&) {
      return;  // The marks are all known, and a fault of the machine must not cost them now.
    }
  }
}

}  // namespace grader::crashes
