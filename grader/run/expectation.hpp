#pragma once

#include <string>
#include <vector>

#include "grader/outcome/outcome.hpp"
#include "grader/steps/transcript.hpp"

namespace grader {

/// What a step asks for, by the one rule that all languages share: see docs/reference/marking.md.
struct Expectation {
  const Case& where;
  const Step& step;
  const Part* part;          ///< The one that it runs for. Without one, only doctest's rules hold.
  const Exercise* exercise;  ///< The part's.
  bool uses_float = false;   ///< The student's code has been seen to compute in single precision.

  /// For the expected output.
  steps::Tolerance tolerance() const;

  /// For the step's own comparisons. One that expects two values to differ gets none by default.
  steps::Tolerance comparison_tolerance() const;

  /// Whether a step that ran to its end passes. Adds it to `printing` where that applies.
  bool is_met_by(const steps::Transcript& got, Printing& printing) const;

  /// Whether a step that raised passes. `types` are the exception's class and its ancestors.
  bool is_met_by(const std::vector<std::string>& types, std::string_view message) const;

  /// Whether it expects an exception, with a traceback or by its name alone.
  bool is_exception() const;
};

}  // namespace grader
