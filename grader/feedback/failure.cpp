#include "grader/feedback/failure.hpp"

#include <fmt/format.h>

#include "grader/feedback/catalogue.hpp"
#include "grader/feedback/difference.hpp"
#include "grader/feedback/failure_view.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader {
namespace {

std::string with_prompts(std::string_view source) {
  std::string text;
  for (const auto line : lines_of(source)) {
    text += fmt::format("  {} {}\n", text.empty() ? ">>>" : "...", printable_line(line));
  }
  return text;
}

std::string show_steps(const FailureView& view, const Style& style) {
  const auto heading = [&](const std::string& text) {
    return text.empty() ? "" : style.faint("  " + printable_line(text)) + "\n";
  };
  if (view.is_named) {
    return heading(view.call);
  }
  std::string before = view.earlier.empty() ? "" : "  …\n";
  for (const std::string& earlier : view.context) {
    before += with_prompts(earlier);
  }
  return heading(view.place) + style.faint(before) + with_prompts(view.call);
}

}  // namespace

std::string show_failure(const CheckEvidence& check, const Style& style) {
  if (const std::string& stored = check.failure.value().stored_text; !stored.empty()) {
    return stored;
  }
  const FailureView view = describe(check);
  std::string text = show_steps(view, style) + wrapped(view.relation, 2);
  for (const auto& [label, shown] : view.texts) {
    text += show_text({label, shown}, style);
  }
  if (view.comparison) {
    const auto& [wanted, got] = *view.comparison;
    text += show_difference({wanted.label, wanted.text}, {got.label, got.text}, style);
  }
  text += wrapped(join(view.causes, "\n"), 2);
  if (!view.standard_error.empty()) {
    text += show_text({say({"failure.stderr"}), view.standard_error}, style);
  }
  return text + wrapped(join(view.hints, "\n"), 2) + wrapped(view.needed_by, 2);
}

}  // namespace grader
