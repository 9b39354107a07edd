#include "grader/feedback/disclosure.hpp"

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include "grader/feedback/catalogue.hpp"
#include "grader/feedback/check_facts.hpp"
#include "grader/feedback/failure_view.hpp"
#include "grader/util/unicode.hpp"

namespace grader {
namespace {

/// Every test that uses a missing class fails to compile with the same error, each at its own line.
bool repeats(const Message& problem, const std::vector<Message>& earlier) {
  return std::ranges::any_of(earlier, [&](const Message& other) {
    return other == problem ||
           (cause_of(problem) == Cause::uncompiled_test && other.key == problem.key &&
            other.blanks.at("error") == problem.blanks.at("error"));
  });
}

/// The first hidden step that runs because a public one depends on it, or null.
const Step* first_needed_hidden_step(const Case& where) {
  const Step* first = nullptr;
  std::set<std::size_t> needed;
  for (std::size_t index = where.steps.size(); index-- > 0;) {
    const Step& step = where.steps[index];
    if (!step.hidden || needed.contains(index)) {
      first = step.hidden ? &step : first;
      needed.insert(step.needs.begin(), step.needs.end());
      needed.insert(step.after.begin(), step.after.end());
    }
  }
  return first;
}

class Redactor {
 public:
  Redactor(const StudentEvidence& evidence, Audience audience)
      : shows_all_(audience == Audience::teacher), show_hidden_(audience != Audience::student) {
    for (const PartEvidence& part : evidence.parts) {
      for (const CheckEvidence& check : part.checks) {
        if (!check.step.hidden) {
          public_calls_.insert(check.step.call);
        }
      }
    }
  }

  /// A failure's message needs no more than this: a call in it is the student's own code, or an
  /// earlier step of the case, and failure_of() withholds all that follows a hidden step.
  Message message(Message message) const {
    if (shows_all_) {
      return message;
    }
    for (auto& [name, text] : message.blanks) {
      if ((name == "file" || name == "place") && text.starts_with('/')) {
        text.erase(0, text.rfind('/') + 1);  // The whole value is one path, even with spaces.
      } else if (name != "call") {
        text = without_folders(text);
      }
    }
    return message;
  }

  DisclosedPart part(const PartEvidence& part) const {
    DisclosedPart shown{.weighting = part.weighting};
    std::vector<const CheckEvidence*> withheld;
    for (const CheckEvidence& check : part.checks) {
      CheckCount& tally = check.step.hidden ? shown.hidden : shown.open;
      ++tally.checks;
      tally.passed += check.failure ? 0 : 1;
      tally.pending += check.verdict == Verdict::pending ? 1 : 0;
      if (!check.failure || (check.verdict == Verdict::pending && !shows_all_)) {
        continue;
      }
      const auto& why = check.failure->stopped;
      if (!shows_all_ && !was_run(check) && why && may_tell(check, *why)) {
        if (Message problem = message(*why); !repeats(problem, shown.problems)) {
          shown.problems.push_back(std::move(problem));
        }
      } else if (withholds(check.step)) {
        withheld.push_back(&check);
      } else {
        add_failure(shown.failures, check);
      }
    }
    add_hidden_failures(shown, withheld);
    add_voided_groups(shown, part.checks);
    if (part.smallest && show_hidden_) {
      shown.smallest = evidence_of(*part.smallest);
      shown.smallest->failure = failure_of(*shown.smallest);
    }
    for (const RuleEvidence& rule : part.rules) {
      if (shows_all_ || rule.verdict == Verdict::rule_broken) {
        Message told = message(rule.message);
        (withhold_call(rule, told) ? shown.rules_broken_in_hidden_checks : shown.broken_rules)
            .push_back(std::move(told));
      }
    }
    return shown;
  }

  void add_failure(std::vector<CheckEvidence>& failures, const CheckEvidence& check) const {
    if (check.failure && shows_all_) {
      failures.push_back(check);
    } else if (check.failure && was_run(check) && !withholds(check.step)) {
      failures.push_back({.file = std::filesystem::path(check.file).filename(),
                          .step = check.step,
                          .input = check.input,
                          .is_trial = check.is_trial,
                          .is_test = check.is_test,
                          .verdict = check.verdict,
                          .failure = failure_of(check)});
    }
  }

  /// Replaces the call that a rule's message quotes, if it is hidden, and says whether it was.
  bool withhold_call(const RuleEvidence& rule, Message& told) const {
    const auto call = told.blanks.find("call");
    if (show_hidden_ || call == told.blanks.end() || rule.quotes_public_step ||
        public_calls_.contains(call->second)) {
      return false;
    }
    call->second = say({"page.withheld.call"});
    return true;
  }

  /// For a run of the public checks, in which a hidden step ran only if a public one needs it.
  void withhold_needed_steps(CheckEvidence& check, const Outcome& outcome) const {
    const Step* first = first_needed_hidden_step(*outcome.where);
    if (!check.failure || first == nullptr || outcome.attempt.step < first) {
      return;
    }
    const Cause cause = outcome.attempt.cause();
    check.failure->follows_hidden = true;
    check.failure =
        cause == Cause::unusable_file || cause == Cause::not_run || is_from_intake(cause)
            ? FailureEvidence{.stopped = check.failure->stopped}
            : failure_of(check);
  }

 private:
  bool withholds(const StepQuote& step) const { return step.hidden && !show_hidden_; }

  /// Counts the withheld checks by their verdicts, but for those that a shown problem explains.
  void add_hidden_failures(DisclosedPart& shown,
                           const std::vector<const CheckEvidence*>& withheld) const {
    std::map<Verdict, std::size_t> counts;
    std::size_t not_run = 0;
    for (const CheckEvidence* check : withheld) {
      const auto& why = check->failure->stopped;
      if (was_run(*check) || !why || std::ranges::count(shown.problems, message(*why)) == 0) {
        ++(cause_of(why) == Cause::not_run ? not_run : counts[check->verdict]);
      }
    }
    for (const auto& [verdict, count] : counts) {
      shown.hidden_failures.push_back(counted("page.hidden." + name_of(verdict), count));
    }
    if (not_run > 0) {
      shown.hidden_failures.push_back(counted("page.hidden.not_run", not_run));
    }
  }

  /// Names the failures that voided the first few groups, and counts the checks of the others.
  void add_voided_groups(DisclosedPart& shown, const std::vector<CheckEvidence>& checks) const {
    constexpr std::size_t max_named = 3;
    constexpr std::size_t max_call_bytes = 60;
    std::map<std::string, std::size_t> unnamed;
    for (const auto& [failed, passed] : voided_groups(checks)) {
      if (withholds(failed->step) || shown.voided_groups.size() == max_named) {
        unnamed[withholds(failed->step) ? "failure.group.hidden" : "failure.group.other"] += passed;
        continue;
      }
      const std::string call = call_of(failed->step);
      shown.voided_groups.push_back(
          {"failure.group.named",
           {{"count", std::to_string(passed)},
            {"check", abbreviate(call.substr(0, call.find('\n')), max_call_bytes)},
            {"line", place_of(std::filesystem::path(failed->file).filename(), failed->step)}}});
    }
    for (const auto& [key, count] : unnamed) {
      shown.voided_groups.push_back(counted(key, count));
    }
  }

  bool may_show(const CheckEvidence& check) const {
    const auto& failed_step = check.failure->failed_step;
    return !withholds(check.step) && !(failed_step && withholds(*failed_step));
  }

  /// Whether a student may read why a check did not run. An import error can quote a hidden value,
  /// since an import runs the student's code.
  bool may_tell(const CheckEvidence& check, const Message& why) const {
    if (cause_of(why) == Cause::failed_import) {
      return may_show(check) && (show_hidden_ || !check.failure->follows_hidden);
    }
    return may_show(check) || is_about_the_file_alone(why);
  }

  FailureEvidence failure_of(const CheckEvidence& check) const {
    const FailureEvidence& all = *check.failure;
    if (shows_all_) {
      return all;
    }
    if (!may_show(check)) {
      return {.stopped = Message{"page.withheld.step"}};
    }
    FailureEvidence shown{.context = all.context,
                          .failed_step = all.failed_step,
                          .failed_step_expected = all.failed_step_expected,
                          .expected = all.expected,
                          .read_input = all.read_input};
    const auto is_withheld = [&](const StepQuote& step) { return withholds(step); };
    // Code that has been given hidden values could repeat them in any later output.
    if (std::erase_if(shown.context, is_withheld) > 0 || (all.follows_hidden && !show_hidden_)) {
      shown.stopped = {"page.withheld.answer"};
      return shown;
    }
    shown.got = all.got;
    shown.sides = all.sides;
    shown.standard_error = without_folders(all.standard_error);
    if (all.stopped) {
      shown.stopped = message(*all.stopped);
    }
    if (all.remark) {
      shown.remark = message(*all.remark);
    }
    for (const Message& hint : all.hints) {
      shown.hints.push_back(message(hint));
    }
    return shown;
  }

  bool shows_all_;
  bool show_hidden_;
  std::set<std::string> public_calls_;
};

}  // namespace

Disclosed disclose(const StudentEvidence& evidence, Audience audience) {
  const Redactor redactor(evidence, audience);
  Disclosed shown;
  for (const PartEvidence& part : evidence.parts) {
    shown.parts.push_back(redactor.part(part));
  }
  for (const CheckEvidence& example : evidence.failed_examples) {
    redactor.add_failure(shown.failed_examples, example);
  }
  for (const ExerciseEvidence& exercise : evidence.exercises) {
    for (const auto* messages : {&exercise.rescues, &exercise.notes}) {
      for (const Message& each : *messages) {
        Message note = redactor.message(each);
        if (audience == Audience::teacher || std::ranges::count(shown.notes, note) == 0) {
          shown.notes.push_back(std::move(note));
        }
      }
    }
    for (const SourceFile& source : exercise.files()) {
      const auto is_same = [&](const SourceFile& other) {
        return other.name == source.name && other.text == source.text;
      };
      if (std::ranges::none_of(shown.sources, is_same)) {
        shown.sources.push_back(source);
      }
    }
  }
  return shown;
}

std::vector<std::string> disclosed_part_names(const Assignment& assignment, Audience audience) {
  std::vector<std::string> names;
  for (const Part& part : assignment.parts) {
    if (!part.has_secret_name || audience != Audience::student) {
      names.push_back(part.name);
    }
  }
  return names;
}

std::optional<Message> alias_of_part(bool has_secret_name, std::size_t index, Audience audience) {
  if (!has_secret_name || audience != Audience::student) {
    return std::nullopt;
  }
  return Message{"suite.hidden_part", {{"number", std::to_string(index + 1)}}};
}

void withhold_secret_parts(SubmissionOutcomes& outcomes) {
  std::erase_if(outcomes.parts,
                [](const PartOutcomes& each) { return each.part->has_secret_name; });
}

StudentEvidence self_check_evidence(const SubmissionOutcomes& outcomes,
                                    const Assignment* assignment, bool public_only) {
  StudentEvidence evidence = evidence_of(outcomes, assignment);
  if (!public_only) {
    return evidence;
  }
  const Redactor redactor(evidence, Audience::student);
  const auto withhold = [&](std::vector<CheckEvidence>& checks, const std::vector<Outcome>& from) {
    for (std::size_t i = 0; i < checks.size(); ++i) {
      redactor.withhold_needed_steps(checks[i], from[i]);
    }
  };
  for (std::size_t i = 0; i < evidence.parts.size(); ++i) {
    withhold(evidence.parts[i].checks, outcomes.parts[i].checks);
    for (RuleEvidence& rule : evidence.parts[i].rules) {
      redactor.withhold_call(rule, rule.message);
    }
  }
  withhold(evidence.failed_examples, outcomes.failed_examples);
  std::erase_if(evidence.failed_examples,
                [](const CheckEvidence& example) { return example.step.hidden; });
  return evidence;
}

std::string without_folders(std::string_view text) {
  constexpr std::string_view delimiters = " \n\"'`()[]<>=,:";
  std::string kept;
  while (!text.empty()) {
    const auto word = text.substr(0, std::max<std::size_t>(text.find_first_of(delimiters), 1));
    const std::size_t last_slash = word.rfind('/');
    const bool is_path = word.starts_with('/') && !word.starts_with("//") && last_slash > 0;
    kept += is_path ? "…" + std::string(word.substr(last_slash)) : std::string(word);
    text.remove_prefix(word.size());
  }
  return kept;
}

}  // namespace grader
