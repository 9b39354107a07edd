#pragma once

#include <string>
#include <vector>

#include "grader/outcome/outcome.hpp"
#include "grader/steps/transcript.hpp"

namespace grader {

/// Decides whether a step passes, by the rule that all languages share: docs/reference/marking.md.
struct Expectation {
  const Case& where;
  const Step& step;
  const Part* part;          ///< The part the step runs for. If null, only doctest's rules hold.
  const Exercise* exercise;  ///< The part's exercise.
  bool uses_float = false;   ///< The student's code has been seen to compute in single precision.

  /// The tolerance for comparing output with the expected output.
  steps::Tolerance tolerance() const;

  /// The tolerance for the step's comparisons. By default, none if it expects values to differ.
  steps::Tolerance comparison_tolerance() const;

  /// Whether a step that ran to its end passes. Notes in `printing` if printed text played a role.
  bool is_met_by(const steps::Transcript& got, Printing& printing) const;

  /// Whether a step that raised passes. `types` are the exception's class and its ancestors.
  bool is_met_by(const std::vector<std::string>& types, std::string_view message) const;

  /// Whether the step expects an exception, either with a traceback or by its name alone.
  bool is_exception() const;
};

}  // namespace grader
