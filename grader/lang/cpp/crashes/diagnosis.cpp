#include "grader/lang/cpp/crashes/diagnosis.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "grader/lang/cpp/build/toolchain.hpp"
#include "grader/lang/cpp/crashes/explanation.hpp"
#include "grader/lang/cpp/crashes/memory_errors.hpp"

namespace grader::crashes {
namespace {

/// The limit per part. It is a count and not a time, so that every run explains the same checks.
constexpr std::size_t max_reruns = 3;

bool is_crash(const Attempt& attempt) {
  using enum Cause;
  constexpr std::array crashes = {aborted,   bad_access, bad_index,      division,
                                  exception, signal,     stack_overflow, trap};
  return attempt.verdict == Verdict::runtime_error &&
         std::ranges::count(crashes, attempt.cause()) > 0;
}

/// Whether the library stopped the program, so that only the line and some numbers are unknown.
bool was_stopped_by_library(const Attempt& attempt) {
  return attempt.cause() == Cause::bad_index || attempt.cause() == Cause::exception;
}

/// Whether a report made without sanitizers is enough. It lacks the index if no precompiled header
/// was used. A huge index or size was most likely read from memory that a container had freed.
bool is_conclusive(const Message& found) {
  constexpr std::size_t max_digits = 5;
  const auto is_huge = [&](const char* name) {
    const auto number = found.blanks.find(name);
    return number != found.blanks.end() && number->second.size() > max_digits;
  };
  return cause_of(found) != Cause::index_unknown && !is_huge("index") && !is_huge("size");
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

std::optional<Explanation> examine(const std::vector<CrashLog>& logs, const Attempt& attempt,
                                   const Toolchain& toolchain) {
  for (const CrashLog& each : logs) {
    if (const auto report = read_report(each.standard_error)) {
      return explain({*report, toolchain.own_lines(each.program, report->stack, each.files),
                      toolchain.own_lines(each.program, report->freed_by, each.files), each.files,
                      each.is_same_step},
                     attempt);
    }
  }
  return std::nullopt;
}

}  // namespace

void explain_crashes(PartOutcomes& outcomes, const std::vector<SourceFile>& files, Tools& tools,
                     const Reruns& reruns) {
  bool is_worthwhile = tools.options().explain_crashes;
  const auto run = [&](const Rerun& rerun, const Outcome& outcome) {
    const auto logs = rerun(outcome);
    is_worthwhile = logs.has_value();
    return logs ? examine(*logs, outcome.attempt, tools.get<Toolchain>()) : std::nullopt;
  };
  const auto look_into = [&](const Outcome& outcome) {
    // A stop in the library may be caused by a use of freed memory, which only sanitizers show.
    if (reruns.quick && was_stopped_by_library(outcome.attempt) &&
        std::ranges::none_of(files, frees_memory)) {
      auto found = run(reruns.quick, outcome);
      if (!is_worthwhile || (found && is_conclusive(found->message))) {
        return found;
      }
    }
    return run(reruns.thorough, outcome);
  };
  std::map<const Step*, std::optional<Explanation>> known;  // Many checks may need one step.
  try {
    for (Outcome* outcome : suspects_in(outcomes)) {
      Attempt& attempt = outcome->attempt;
      if (!known.contains(attempt.step) && is_worthwhile && known.size() < max_reruns) {
        known[attempt.step] = look_into(*outcome);
      }
      if (const auto found = known.find(attempt.step); found != known.end() && found->second) {
        found->second->add_to(attempt);
      }
    }
  } catch (const std::exception&) {
    return;  // The marks are already known, and a fault of the machine must not lose them now.
  }
}

bool may_come_of_null(const PartOutcomes& outcomes) {
  return std::ranges::any_of(outcomes.checks, [](const Outcome& outcome) {
    return outcome.attempt.cause() == Cause::bad_access || outcome.attempt.cause() == Cause::signal;
  });
}

void require_working_loader(const PartOutcomes& outcomes, Tools& tools) {
  if (std::ranges::any_of(outcomes.checks, [](const Outcome& outcome) {
        const auto& stopped = outcome.attempt.stopped;
        return stopped && stopped->blanks.contains("code") && stopped->blanks.at("code") == "127";
      })) {
    tools.get<Toolchain>().compiler().require_working(tools.scratch());
  }
}

}  // namespace grader::crashes
