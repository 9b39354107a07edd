#include "grader/feedback/disclosure.hpp"

#include <algorithm>
#include <filesystem>
#include <set>

#include "grader/feedback/catalogue.hpp"
#include "grader/feedback/check_facts.hpp"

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

  Message message(Message message) const {
    if (shows_all_) {
      return message;
    }
    for (auto& [name, text] : message.blanks) {
      if ((name == "file" || name == "place") && text.starts_with('/')) {
        text.erase(0, text.rfind('/') + 1);  // The whole value is one path, even with spaces.
      } else if (name != "call") {
        text = without_folders(text);
      } else if (withholds_call(text)) {
        text = say({"page.withheld.call"});
      }
    }
    return message;
  }

  DisclosedPart part(const PartEvidence& part) const {
    DisclosedPart shown{.passed_in_vain = passed_in_vain(part.checks), .weighting = part.weighting};
    for (const CheckEvidence& check : part.checks) {
      CheckCount& tally = check.step.hidden ? shown.hidden : shown.open;
      ++tally.checks;
      if (!check.failure) {
        ++tally.passed;
      } else if (shows_all_ || was_run(check)) {
        add_failure(shown.failures, check);
      } else if (const auto& why = check.failure->stopped;
                 why && check.verdict != Verdict::pending && may_tell(check, *why)) {
        if (Message problem = message(*why); !repeats(problem, shown.problems)) {
          shown.problems.push_back(std::move(problem));
        }
      }
    }
    if (part.smallest && show_hidden_) {
      shown.smallest = evidence_of(*part.smallest);
      shown.smallest->failure = failure_of(*shown.smallest);
    }
    for (const RuleEvidence& rule : part.rules) {
      if (shows_all_ || rule.verdict == Verdict::rule_broken) {
        const auto call = rule.message.blanks.find("call");
        const bool is_hidden = call != rule.message.blanks.end() && withholds_call(call->second);
        (is_hidden ? shown.rules_broken_in_hidden_checks : shown.broken_rules)
            .push_back(message(rule.message));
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

 private:
  bool withholds(const StepQuote& step) const { return step.hidden && !show_hidden_; }

  bool withholds_call(const std::string& call) const {
    return !show_hidden_ && !public_calls_.contains(call);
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
  Disclosed shown{.shows_hidden = audience != Audience::student};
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
    for (const SourceFile& source : exercise.sources) {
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
