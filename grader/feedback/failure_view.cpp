#include "grader/feedback/failure_view.hpp"

#include <algorithm>
#include <utility>

#include "grader/feedback/catalogue.hpp"
#include "grader/feedback/check_facts.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader {
namespace {

constexpr std::size_t max_context_steps = 6;

FailureView::Text labelled(const std::string& key, std::string_view text) {
  return {say({key}), printable(text)};
}

void describe_answer(const FailureEvidence& failure, FailureView& view) {
  const std::string& want = failure.failed_step ? failure.failed_step_expected : failure.expected;
  const auto wanted = labelled("failure.expected", want);
  if (failure.stopped) {
    view.texts = {wanted, labelled("failure.printed", failure.got)};
    std::erase_if(view.texts, [](const FailureView::Text& each) { return each.text.empty(); });
  } else if (failure.failed_step && want.empty()) {
    view.texts = {labelled("failure.got", failure.got)};
  } else if (!failure.sides || (failure.got != "True\n" && failure.got != "False\n")) {
    // The two sides explain nothing if the step printed more than the result of comparing them.
    view.comparison = {wanted, labelled("failure.got", failure.got)};
  } else {
    const auto& [left, op, right] = *failure.sides;
    view.relation = say({"failure.comparison", {{"op", op}, {"want", std::string(trim(want))}}});
    const FailureView::TextPair sides{labelled("failure.left", left),
                                      labelled("failure.right", right)};
    if (op == "==" || op == "!=") {
      view.comparison = sides;
    } else {
      view.texts = {sides.wanted, sides.got};
    }
  }
}

/// A test's standard output is no answer, so it is kept together with its standard error.
void describe_test(const FailureEvidence& failure, FailureView& view) {
  view.texts = {labelled("suite.failed", failure.got),
                labelled("failure.printed", std::exchange(view.standard_error, ""))};
  std::erase_if(view.texts, [](const FailureView::Text& each) { return each.text.empty(); });
}

}  // namespace

FailureView describe(const CheckEvidence& check) {
  const FailureEvidence& failure = check.failure.value();
  const StepQuote& step = culprit(check);
  // A counterexample is in no file, so the reader has nowhere else to see its steps.
  const bool is_counterexample = check.file.empty();
  const std::size_t shown = is_counterexample ? failure.context.size()
                                              : std::min(failure.context.size(), max_context_steps);
  const bool has_input = check.is_trial || !check.input.empty();
  FailureView view{.place = place_of(check.file, step),
                   .call = call_of(step),
                   .is_named = has_input || check.is_test,
                   .standard_error = failure.standard_error,
                   .hints = sentences(failure.hints)};
  if (!is_counterexample && failure.context.size() >= FailureEvidence::max_context) {
    view.earlier.emplace_back("…");
  }
  for (std::size_t i = 0; i < failure.context.size(); ++i) {
    (i + shown < failure.context.size() ? view.earlier : view.context)
        .push_back(call_of(failure.context[i]));
  }
  if (check.is_test) {
    describe_test(failure, view);
  } else {
    describe_answer(failure, view);
  }
  if (has_input) {
    view.texts.insert(view.texts.begin(), labelled("trial.input", check.input));
  }
  for (const auto& cause : {failure.stopped, failure.remark}) {
    if (cause) {
      view.causes.push_back(say(*cause));
    }
  }
  if (failure.read_input) {
    view.hints.push_back(say({"failure.input"}));
  }
  if (failure.failed_step) {
    view.needed_by = say({"failure.needs", {{"check", place_of(check.file, check.step)}}});
  }
  return view;
}

std::string call_of(const StepQuote& step) {
  std::vector<std::string> lines;
  for (const auto line : lines_of(step.call)) {
    lines.emplace_back(line.substr(0, line.rfind("  # grader:")));
  }
  return join(lines, "\n");
}

std::string place_of(const std::string& file, const StepQuote& step) {
  return step.line > 0 ? file + ":" + std::to_string(step.line) : file;
}

}  // namespace grader
