#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "grader/steps/transcript.hpp"
#include "grader/steps/value.hpp"

namespace grader::steps {

/// The doctest options that affect matching.
struct MatchOptions {
  bool ellipsis = false;
  bool normalize_whitespace = false;
  bool ignore_exception_detail = false;
  bool accept_true_for_1 = true;
  bool accept_blankline = true;

  bool ordered = false;     ///< The grader's own "ORDERED": the order of a dict matters.
  bool last_digit = false;  ///< Decimals may differ by 1 in the last digit. Not used for marks.

  /// Reads doctest's option names, such as "ELLIPSIS". Ignores those that do not affect matching.
  static MatchOptions named(const std::vector<std::string>& names);
};

/// Whether a step printed what doctest would accept for `want`, or differs from that only in ways
/// that change no value:
///
/// - In text that shows a value, sets and dicts may be in any order, an int and an equal float
///   match each other, and floats may differ within the tolerance.
/// - In text that the student's code wrote, a number may differ within a non-zero tolerance if
///   either side writes it as a float. With the default tolerance, a number padded with zeros,
///   such as 3.50, matches only a number with as many decimals.
///
/// Never runs the student's code.
bool matches(const Transcript& got, std::string_view want, const MatchOptions& options = {},
             const Tolerance& tolerance = {});

/// The same, for text that was all printed by the student's code.
bool matches(std::string_view printed, std::string_view want, const MatchOptions& options = {},
             const Tolerance& tolerance = {});

/// Whether an exception matches `raises`, the last line of a traceback. `types` are the names of
/// the exception's class and its base classes. Modules and namespaces are ignored, and so is the
/// message if `raises` has none.
bool matches_exception(const std::vector<std::string>& types, std::string_view message,
                       std::string_view raises, const MatchOptions& options = {},
                       const Tolerance& tolerance = {});

/// Like matches(), for text that Python printed. doctest compares in ASCII, so on either side an
/// escape such as \xe9 equals the character that it encodes.
bool python_matches(std::string_view printed, std::string_view want,
                    const MatchOptions& options = {}, const Tolerance& tolerance = {});

}  // namespace grader::steps
