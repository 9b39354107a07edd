#include "grader/feedback/feedback.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "grader/feedback/catalogue.hpp"
#include "grader/feedback/check_facts.hpp"
#include "grader/feedback/disclosure.hpp"
#include "grader/feedback/failure_view.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader {
namespace {

constexpr std::size_t max_failures_shown = 3;

/// Whether the failure is the same whatever the call, so that showing a call would only distract.
bool is_about_the_file(const CheckEvidence& check) {
  const Cause cause = cause_of(check.failure->stopped);
  return had_nothing_to_run(check) || cause == Cause::failed_import ||
         cause == Cause::wrong_signature;
}

std::string summary_line(const PartMark& part, const PartOutcomes& outcomes, std::size_t width,
                         bool public_only, const Style& style) {
  if (outcomes.part->manual) {
    return fmt::format("{} {}   {}", style.notice("?"), padded(printable_line(part.name), width),
                       say({"summary.manual"}));
  }
  const bool breaks_rule =
      std::ranges::count(outcomes.findings, Verdict::rule_broken, &Finding::verdict) > 0;
  const bool all_passed = part.passed == part.checks;
  const std::string sign = !all_passed || breaks_rule         ? style.bad("✗")
                           : part.verdict == Verdict::pending ? style.notice("?")
                                                              : style.good("✓");
  return fmt::format("{} {}   {}{}", sign, padded(printable_line(part.name), width),
                     checks_passed(public_only ? "summary.public_checks" : "summary.checks",
                                   part.passed, part.checks),
                     all_passed && breaks_rule ? say({"summary.rule_broken"}) : "");
}

/// `part` must have every failed check of `outcomes`, in the same order.
std::string details_of(const DisclosedPart& part, const PartOutcomes& outcomes,
                       const Style& style) {
  std::vector<const Step*> steps;  // Two steps can have the same line and the same call.
  for (const Outcome& outcome : outcomes.checks) {
    if (outcome.verdict() != Verdict::passed) {
      steps.push_back(outcome.attempt.step);
    }
  }
  const FailureList list =
      list_failures(part.failures, max_failures_shown, is_about_the_file,
                    [&](std::size_t i) { return fmt::format("{}", fmt::ptr(steps.at(i))); });
  std::vector<std::string> paragraphs;
  for (const FailureList::ShownFailure& entry : list.shown) {
    if (!entry.is_about_file) {
      paragraphs.push_back(show_failure(*entry.check, style));
      continue;
    }
    const FailureView view = describe(*entry.check);
    if (auto text = wrapped(join(view.causes, "\n"), 2) + wrapped(join(view.hints, "\n"), 2);
        std::ranges::count(paragraphs, text) == 0) {
      paragraphs.push_back(std::move(text));
    }
  }
  if (list.checks_left_out > 0) {
    paragraphs.push_back(wrapped(say(counted("failure.more", list.checks_left_out)), 2));
  }
  for (const auto* messages : {&part.voided_groups, &part.broken_rules}) {
    for (const Message& message : *messages) {
      paragraphs.push_back(wrapped(say(message), 2));
    }
  }
  return join(paragraphs, "\n");
}

/// Whether a note only repeats why a check stopped, as a note about a compile error can.
bool is_told_by_a_check(const Message& note, const SubmissionOutcomes& outcomes) {
  return std::ranges::any_of(outcomes.parts, [&](const PartOutcomes& part) {
    return std::ranges::any_of(part.checks, [&](const Outcome& outcome) {
      const auto& stopped = outcome.attempt.stopped;
      return stopped && (stopped->blanks == note.blanks ||
                         (note.blanks.contains("place") &&
                          std::ranges::includes(stopped->blanks, note.blanks)));
    });
  });
}

/// Whether a failed example belongs to a part that ran, and no check failed in the same way.
bool is_worth_showing(const Outcome& example, const SubmissionOutcomes& outcomes) {
  const auto shows_it = [&](const PartOutcomes& part) {
    return std::ranges::any_of(part.checks, [&](const Outcome& outcome) {
      return outcome.attempt.step == example.check ||
             (example.attempt.stopped && outcome.attempt.stopped == example.attempt.stopped);
    });
  };
  const auto is_its_part = [&](const PartOutcomes& each) {
    return each.part->name == example.check->part;
  };
  return std::ranges::any_of(outcomes.parts, is_its_part) &&
         std::ranges::none_of(outcomes.parts, shows_it);
}

}  // namespace

std::string checks_passed(const std::string& key, std::size_t passed, std::size_t checks) {
  return say({checks == 1 ? key + ".one" : key,
              {{"passed", std::to_string(passed)}, {"checks", std::to_string(checks)}}});
}

std::string show_feedback(const SubmissionOutcomes& outcomes, const SubmissionMark& mark,
                          bool public_only, const Style& style) {
  SubmissionOutcomes worth_showing = outcomes;
  std::erase_if(worth_showing.failed_examples,
                [&](const Outcome& example) { return !is_worth_showing(example, outcomes); });
  StudentEvidence evidence = self_check_evidence(worth_showing, nullptr, public_only);
  for (ExerciseEvidence& exercise : evidence.exercises) {
    std::erase_if(exercise.notes,
                  [&](const Message& note) { return is_told_by_a_check(note, outcomes); });
  }
  const Disclosed shown = disclose(evidence, Audience::teacher);
  std::size_t width = 0;
  for (const PartMark& part : mark.parts) {
    width = std::max(width, display_width(printable_line(part.name)));
  }
  std::string text;
  std::string previous;
  for (std::size_t i = 0; i < mark.parts.size(); ++i) {
    // A missing file fails all of its parts in the same way, so repeated details are shown once.
    const std::string details = details_of(shown.parts[i], outcomes.parts[i], style);
    const bool is_repeated = std::exchange(previous, details) == details && !details.empty();
    text += summary_line(mark.parts[i], outcomes.parts[i], width, public_only, style) +
            (is_repeated ? say({"summary.same_reason"}) : "") + "\n";
    if (!details.empty() && !is_repeated) {
      text += "\n" + details + "\n";
    }
  }
  const auto add_paragraph = [&](const std::string& paragraph) {
    text += (text.ends_with("\n\n") ? "" : "\n") + paragraph;
  };
  for (const Message& note : shown.notes) {
    add_paragraph(style.notice(wrapped(say(note), 0)));
  }
  if (!shown.failed_examples.empty()) {
    add_paragraph(style.notice(wrapped(say({"python.failed_example"}), 0)) +
                  show_failure(shown.failed_examples.front(), style));
  }
  if (public_only) {
    add_paragraph(say({"summary.public_only"}) + "\n");
  }
  return text;
}

}  // namespace grader
