#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grader/feedback/evidence.hpp"

namespace grader {

/// The description of one failed check, in the reader's language and in the order of display. The
/// terminal, the pages and the exports each lay it out in their own format.
struct FailureView {
  struct Text {
    std::string label;
    std::string text;  ///< Safe to print: it has been through printable().
  };

  /// Two texts whose first difference is worth pointing at.
  struct TextPair {
    Text wanted;
    Text got;
  };

  std::string place;                 ///< Where the step is written. Empty for a counterexample.
  std::vector<std::string> earlier;  ///< Steps before `context`, which a view may fold or omit.
  std::vector<std::string> context;  ///< The steps that made the values which `call` uses.
  std::string call;                  ///< The step that failed.
  bool is_named = false;  ///< Whether `call` is the name of an input or a test, and not code.

  std::string relation;  ///< If the step compares two values, what the result should have been.
  std::vector<Text> texts;
  std::optional<TextPair> comparison;

  std::vector<std::string> causes;  ///< Why the step stopped, or where its output went wrong.
  std::string standard_error;
  std::vector<std::string> hints;
  std::string needed_by;  ///< If the step is not the check itself, a sentence that says so.
};

/// Describes a check, which must have failed. For a student, the check must come from disclose().
FailureView describe(const CheckEvidence& check);

/// A step's source, without the teacher's `# grader:` tags.
std::string call_of(const StepQuote& step);

/// FILE:LINE, or only the file for a step that has no line.
std::string place_of(const std::string& file, const StepQuote& step);

}  // namespace grader
