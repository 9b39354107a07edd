#include "grader/feedback/failure.hpp"

#include <fmt/format.h>

#include <set>

#include "grader/feedback/catalogue.hpp"
#include "grader/feedback/difference.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

// An Attempt and a FailureEvidence name their fields alike, and `auto` below is either.

namespace grader {
namespace {

constexpr std::size_t max_context_steps = 6;

std::string with_prompts(std::string_view source) {
  std::string text;
  for (const auto line : lines_of(source)) {
    text += fmt::format("  {} {}\n", text.empty() ? ">>>" : "...",
                        printable_line(line.substr(0, line.rfind("  # grader:"))));
  }
  return text;
}

std::string place_of(const std::string& file, int line) {
  return printable_line(fmt::format("{}:{}", file, line));
}

std::string show_call(const std::string& place, const std::vector<std::string_view>& context,
                      std::string_view call, const Style& style) {
  std::string before = context.size() > max_context_steps ? "  …\n" : "";
  std::size_t left = context.size();
  for (const auto earlier : context) {
    before += left-- <= max_context_steps ? with_prompts(earlier) : "";
  }
  return style.faint("  " + place) + "\n" + style.faint(before) + with_prompts(call);
}

std::string show_trial(std::string_view name, std::string_view input, const Style& style) {
  return style.faint("  " + printable_line(name)) + "\n" +
         show_text({say({"trial.input"}), input}, style);
}

std::string show_answer(const auto& failure, const std::string& want, const Style& style) {
  const Labelled wanted{say({"failure.expected"}), want};
  if (failure.stopped) {
    return (want.empty() ? "" : show_text(wanted, style)) +
           (failure.got.empty() ? "" : show_text({say({"failure.printed"}), failure.got}, style)) +
           wrapped(say(*failure.stopped), 2);
  }
  // Beside a comparison's result, it may have printed too.
  if (!failure.sides || (failure.got != "True\n" && failure.got != "False\n")) {
    return show_difference(wanted, {say({"failure.got"}), failure.got}, style);
  }
  const auto& [left, op, right] = *failure.sides;
  const Labelled a{say({"failure.left"}), left};
  const Labelled b{say({"failure.right"}), right};
  return wrapped(say({"failure.comparison", {{"op", op}, {"want", std::string(trim(want))}}}), 2) +
         (op == "==" || op == "!=" ? show_difference(a, b, style)
                                   : show_text(a, style) + show_text(b, style));
}

std::string show_remarks(const auto& failure, const Style& style) {
  std::string text = failure.remark ? wrapped(say(*failure.remark), 2) : "";
  if (!failure.standard_error.empty()) {
    text += show_text({say({"failure.stderr"}), failure.standard_error}, style);
  }
  return text + show_hints(failure.hints, failure.read_input);
}

std::string show_need(const std::string& file, int line) {
  return wrapped(say({"failure.needs", {{"check", place_of(file, line)}}}), 2);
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

std::string show_hints(const std::vector<Message>& hints, bool read_input) {
  std::string text;
  for (const Message& hint : hints) {
    text += wrapped(say(hint), 2);
  }
  return read_input ? text + wrapped(say({"failure.input"}), 2) : text;
}

std::string show_failure(const Outcome& outcome, const Style& style) {
  const Attempt& attempt = outcome.attempt;
  const Step& step = *attempt.step;
  const std::string& file = outcome.where->source;
  std::vector<std::string_view> context;
  for (const Step* earlier : context_steps(*outcome.where, step)) {
    context.emplace_back(earlier->source);
  }
  return (step.trial ? show_trial(step.source, attempt.input, style)
                     : show_call(place_of(file, step.line), context, step.source, style)) +
         show_answer(attempt, step.trial ? attempt.expected : expected_text(step), style) +
         show_remarks(attempt, style) +
         (&step == outcome.check ? "" : show_need(file, outcome.check->line));
}

std::string show_failure(const CheckEvidence& check, const Style& style) {
  const FailureEvidence& failure = check.failure.value();
  const StepQuote step = failure.failed_step.value_or(check.step);
  std::vector<std::string_view> context;
  context.reserve(failure.context.size());
  for (const StepQuote& earlier : failure.context) {
    context.emplace_back(earlier.call);
  }
  std::string text = step.line == 0 || !check.input.empty()
                         ? show_trial(step.call, check.input, style)
                         : show_call(place_of(check.file, step.line), context, step.call, style);
  if (!failure.failed_step) {
    return text + show_answer(failure, failure.expected, style) + show_remarks(failure, style);
  }
  // What is expected of the check says nothing of the earlier step.
  text += failure.stopped ? show_answer(failure, "", style)
                          : show_text({say({"failure.got"}), failure.got}, style);
  return text + show_remarks(failure, style) + show_need(check.file, check.step.line);
}

}  // namespace grader
