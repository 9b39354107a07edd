#include "grader/feedback/feedback.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "grader/feedback/catalogue.hpp"
#include "grader/feedback/check_facts.hpp"
#include "grader/feedback/failure_view.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader {
namespace {

constexpr std::size_t max_failures_shown = 3;

/// Whether the failure is the same whatever the call, so that showing a call would only distract.
bool is_about_the_file(const Attempt& attempt) {
  return attempt.verdict == Verdict::missing || attempt.verdict == Verdict::compile_error ||
         attempt.verdict == Verdict::pending || attempt.cause() == Cause::failed_import ||
         attempt.cause() == Cause::wrong_signature;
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

std::string details_of(const PartOutcomes& outcomes, const Style& style) {
  std::vector<std::string> paragraphs;
  std::set<const Step*> shown;
  std::vector<CheckEvidence> checks;
  std::size_t left_out = 0;
  for (const Outcome& outcome : outcomes.checks) {
    const Attempt& attempt = outcome.attempt;
    const CheckEvidence& check = checks.emplace_back(evidence_of(outcome));
    if (attempt.verdict == Verdict::passed || shown.contains(attempt.step)) {
      continue;
    }
    if (is_about_the_file(attempt)) {
      const FailureView view = describe(check);
      if (auto text = wrapped(join(view.causes, "\n"), 2) + wrapped(join(view.hints, "\n"), 2);
          std::ranges::count(paragraphs, text) == 0) {
        paragraphs.push_back(std::move(text));
      }
    } else if (shown.size() < max_failures_shown) {
      shown.insert(attempt.step);
      paragraphs.push_back(show_failure(check, style));
    } else {
      ++left_out;
    }
  }
  if (left_out > 0) {
    paragraphs.push_back(wrapped(say({"failure.more", {{"count", std::to_string(left_out)}}}), 2));
  }
  if (const auto lost = passed_in_vain(checks); lost > 0) {
    paragraphs.push_back(wrapped(say({"failure.group", {{"count", std::to_string(lost)}}}), 2));
  }
  for (const Finding& finding : outcomes.findings) {
    paragraphs.push_back(wrapped(say(finding.message), 2));
  }
  return join(paragraphs, "\n");
}

/// A compile error that some check reached has been shown with that check.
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

}  // namespace

std::string checks_passed(const std::string& key, std::size_t passed, std::size_t checks) {
  return say({checks == 1 ? key + ".one" : key,
              {{"passed", std::to_string(passed)}, {"checks", std::to_string(checks)}}});
}

std::string show_feedback(const SubmissionOutcomes& outcomes, const SubmissionMark& mark,
                          bool public_only, const Style& style) {
  std::size_t width = 0;
  for (const PartMark& part : mark.parts) {
    width = std::max(width, display_width(printable_line(part.name)));
  }
  std::string text;
  std::string previous;
  for (std::size_t i = 0; i < mark.parts.size(); ++i) {
    // An absent file fails all of its parts alike, and once is enough to say so.
    const std::string details = details_of(outcomes.parts[i], style);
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
  for (const ExerciseOutcome& exercise : outcomes.exercises) {
    for (const Message& rescue : exercise.rescues) {
      add_paragraph(style.notice(wrapped(say(rescue), 0)));
    }
    for (const Message& note : exercise.notes) {
      if (!is_told_by_a_check(note, outcomes)) {
        add_paragraph(style.notice(wrapped(say(note), 0)));
      }
    }
  }
  const auto is_news = [&](const Outcome& example) {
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
  };
  if (const auto example = std::ranges::find_if(outcomes.failed_examples, is_news);
      example != outcomes.failed_examples.end()) {
    add_paragraph(style.notice(wrapped(say({"python.failed_example"}), 0)) +
                  show_failure(evidence_of(*example), style));
  }
  if (public_only) {
    add_paragraph(say({"summary.public_only"}) + "\n");
  }
  return text;
}

}  // namespace grader
