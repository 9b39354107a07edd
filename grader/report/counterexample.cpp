#include "grader/report/counterexample.hpp"

#include "grader/report/catalogue.hpp"
#include "grader/report/difference.hpp"
#include "grader/report/feedback.hpp"
#include "grader/util/unicode.hpp"

namespace grader {

std::string expected_text(const Counterexample& found) {
  return expected_text(Step{.want = found.examples.back().want});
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
