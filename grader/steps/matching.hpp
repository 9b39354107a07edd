#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "grader/steps/errors.hpp"
#include "grader/steps/transcript.hpp"
#include "grader/steps/value.hpp"

namespace grader::steps {

/// The doctest options that bear on matching.
struct MatchOptions {
  bool ellipsis = false;
  bool normalize_whitespace = false;
  bool ignore_exception_detail = false;
  bool accept_true_for_1 = true;
  bool accept_blankline = true;

  /// From doctest's names, such as "ELLIPSIS". Those that bear on something else are passed over.
  static MatchOptions named(const std::vector<std::string>& names);
};

/// Whether a step printed what doctest would accept for `want`, or differs from that only in ways
/// that C++ cannot help:
///
/// - Where we spelled a value, sets and dicts may be in any order, an int may stand for an equal
///   float and the reverse, and floats may differ within the tolerance.
/// - Where the student's code wrote the text, and only if the tolerance is not zero, a number may
///   differ within it if either side writes it as a float.
///
/// Never runs the student's code.
bool matches(const Transcript& got, std::string_view want, const MatchOptions& options = {},
             const Tolerance& tolerance = {});

/// The same, for text that is all the student's.
bool matches(std::string_view printed, std::string_view want, const MatchOptions& options = {},
             const Tolerance& tolerance = {});

/// Whether doctest would accept an exception for `raises`, the last line of a traceback.
bool matches_exception(const Raised& got, std::string_view raises,
                       const MatchOptions& options = {});

/// The same, given the end of a Python traceback.
bool matches_exception(std::string_view got, std::string_view raises,
                       const MatchOptions& options = {});

/// For what Python printed. doctest compares in ASCII, so an escape such as \xe9 stands for its
/// letter on either side.
bool python_matches(std::string_view printed, std::string_view want,
                    const MatchOptions& options = {}, const Tolerance& tolerance = {});

}  // namespace grader::steps
