#include "grader/feedback/counterexample.hpp"

#include "grader/feedback/catalogue.hpp"
#include "grader/feedback/difference.hpp"
#include "grader/feedback/feedback.hpp"
#include "grader/util/unicode.hpp"

namespace grader {

std::string expected_text(const Counterexample& found) {
  return expected_text(Step{.want = found.examples.back().want});
}

CheckEvidence as_failure(const Counterexample& smallest) {
  FailureEvidence failure{
      .expected = expected_text(smallest), .got = smallest.got, .stopped = smallest.stopped};
  for (const Counterexample::Example& example : smallest.examples) {
    failure.context.push_back({.call = example.source});
  }
  if (smallest.may_be_forbidden) {
    failure.hints.push_back({"smallest.unchecked"});
  }
  const StepQuote step = failure.context.back();
  failure.context.pop_back();
  return {.step = step,
          .verdict = smallest.stopped ? Verdict::runtime_error : Verdict::wrong_answer,
          .failure = std::move(failure)};
}

std::string show_counterexample(const Counterexample& found, const Style& style) {
  std::string text;
  for (const Counterexample::Example& example : found.examples) {
    const std::string line = "  >>> " + printable_line(example.source);
    text += (&example == &found.examples.back() ? line : style.faint(line)) + "\n";
  }
  const std::string want = expected_text(found);
  const Labelled wanted{say({"failure.expected"}), want};
  if (!found.stopped) {
    return text + show_difference(wanted, {say({"failure.got"}), found.got}, style);
  }
  return text + (want.empty() ? "" : show_text(wanted, style)) + wrapped(say(*found.stopped), 2);
}

}  // namespace grader
