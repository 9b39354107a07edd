#include "grader/report/feedback.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "grader/report/catalogue.hpp"
#include "grader/report/difference.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader {
namespace {

constexpr std::size_t max_failures_shown = 3;
constexpr std::size_t max_context_steps = 6;

std::string with_prompts(const Step& step) {
  std::string text;
  for (const auto line : lines_of(step.source)) {
    text += fmt::format("  {} {}\n", text.empty() ? ">>>" : "...",
                        printable_line(line.substr(0, line.rfind("  # grader:"))));
  }
  return text;
}

std::string context_of(const Case& where, const Step& step) {
  const auto steps = context_steps(where, step);
  std::string text = steps.size() > max_context_steps ? "  …\n" : "";
  std::size_t left = steps.size();
  for (const Step* earlier : steps) {
    text += left-- <= max_context_steps ? with_prompts(*earlier) : "";
  }
  return text;
}

std::string show_answer(const Attempt& attempt, const Style& style) {
  const std::string want = attempt.step->trial ? attempt.expected : expected_text(*attempt.step);
  const Labelled wanted{say({"failure.expected"}), want};
  if (attempt.stopped) {
    return (want.empty() ? "" : show_text(wanted, style)) +
           (attempt.got.empty() ? "" : show_text({say({"failure.printed"}), attempt.got}, style)) +
           wrapped(say(*attempt.stopped), 2);
  }
  if (!attempt.sides) {
    return show_difference(wanted, {say({"failure.got"}), attempt.got}, style);
  }
  const auto& [left, op, right] = *attempt.sides;
  const Labelled a{say({"failure.left"}), left};
  const Labelled b{say({"failure.right"}), right};
  if (attempt.got != "True\n" && attempt.got != "False\n") {
    return show_difference(wanted, {say({"failure.got"}), attempt.got}, style);  // It printed too.
  }
  return wrapped(say({"failure.comparison", {{"op", op}, {"want", std::string(trim(want))}}}), 2) +
         (op == "==" || op == "!=" ? show_difference(a, b, style)
                                   : show_text(a, style) + show_text(b, style));
}

std::string show_hints(const Attempt& attempt) {
  std::string text;
  for (const Message& hint : attempt.hints) {
    text += wrapped(say(hint), 2);
  }
  return attempt.read_input ? text + wrapped(say({"failure.input"}), 2) : text;
}

/// Whether the failure is the same whatever the call, so that showing a call would only distract.
bool is_about_the_file(const Attempt& attempt) {
  return attempt.verdict == Verdict::missing || attempt.verdict == Verdict::compile_error ||
         attempt.verdict == Verdict::pending ||
         (attempt.stopped &&
          (attempt.stopped->key == "python.import" || attempt.stopped->key == "python.signature"));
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
  return fmt::format(
      "{} {}   {}{}", sign, padded(printable_line(part.name), width),
      say({public_only ? "summary.public_checks" : "summary.checks",
           {{"passed", std::to_string(part.passed)}, {"checks", std::to_string(part.checks)}}}),
      all_passed && breaks_rule ? say({"summary.rule_broken"}) : "");
}

std::string details_of(const PartOutcomes& outcomes, const Style& style) {
  std::vector<std::string> paragraphs;
  std::set<const Step*> shown;
  std::size_t left_out = 0;
  for (const Outcome& outcome : outcomes.checks) {
    const Attempt& attempt = outcome.attempt;
    if (attempt.verdict == Verdict::passed || shown.contains(attempt.step)) {
      continue;
    }
    if (is_about_the_file(attempt)) {
      if (auto text = wrapped(say(*attempt.stopped), 2) + show_hints(attempt);
          std::ranges::count(paragraphs, text) == 0) {
        paragraphs.push_back(std::move(text));
      }
    } else if (shown.size() < max_failures_shown) {
      shown.insert(attempt.step);
      paragraphs.push_back(show_failure(outcome, style));
    } else {
      ++left_out;
    }
  }
  if (left_out > 0) {
    paragraphs.push_back(wrapped(say({"failure.more", {{"count", std::to_string(left_out)}}}), 2));
  }
  if (const auto lost = passed_in_vain(outcomes.checks); lost > 0) {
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
      return outcome.attempt.stopped && outcome.attempt.stopped->blanks == note.blanks;
    });
  });
}

}  // namespace

std::vector<const Step*> context_steps(const Case& where, const Step& step) {
  std::set<std::size_t> needed;
  const auto add_sources = [&](const Step& user) {
    needed.insert(user.needs.begin(), user.needs.end());
    for (const std::size_t index : user.after) {
      if (const auto& code = where.steps[index].code; code && code->callees.empty()) {
        needed.insert(index);
      }
    }
  };
  add_sources(step);
  for (auto at = needed.end(); at != needed.begin();) {
    add_sources(where.steps[*--at]);
  }
  std::erase_if(needed,
                [&](std::size_t index) { return where.steps[index].hidden && !step.hidden; });
  std::vector<const Step*> steps;
  steps.reserve(needed.size());
  for (const std::size_t index : needed) {
    steps.push_back(&where.steps[index]);
  }
  return steps;
}

std::string expected_text(const Step& step) {
  std::string text;
  for (const auto line : lines_of(step.raises.empty() ? step.want : step.raises)) {
    text.append(line == "<BLANKLINE>" ? "" : line).append("\n");
  }
  return text;
}

std::string show_failure(const Outcome& outcome, const Style& style) {
  const Attempt& attempt = outcome.attempt;
  const auto place = [&](const Step& of) {
    return printable_line(fmt::format("{}:{}", outcome.where->source, of.line));
  };
  const Step& step = *attempt.step;
  std::string text = step.trial
                         ? style.faint("  " + printable_line(step.source)) + "\n" +
                               show_text({say({"trial.input"}), attempt.input}, style)
                         : style.faint("  " + place(step)) + "\n" +
                               style.faint(context_of(*outcome.where, step)) + with_prompts(step);
  text += show_answer(attempt, style);
  if (attempt.remark) {
    text += wrapped(say(*attempt.remark), 2);
  }
  if (!attempt.standard_error.empty()) {
    text += show_text({say({"failure.stderr"}), attempt.standard_error}, style);
  }
  text += show_hints(attempt);
  if (attempt.step != outcome.check) {
    text += wrapped(say({"failure.needs", {{"check", place(*outcome.check)}}}), 2);
  }
  return text;
}

std::string show_feedback(const SubmissionOutcomes& outcomes, const Mark& mark, bool public_only,
                          const Style& style) {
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
                  show_failure(*example, style));
  }
  if (public_only) {
    add_paragraph(say({"summary.public_only"}) + "\n");
  }
  return text;
}

}  // namespace grader
