#pragma once

#include <string>
#include <string_view>
#include <vector>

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

  bool ordered = false;     ///< "ORDERED", which is ours: the order of a dict counts.
  bool last_digit = false;  ///< Decimals may be one apart in their last place. Not for marking.

  /// From doctest's names, such as "ELLIPSIS". Those that bear on something else are passed over.
  static MatchOptions named(const std::vector<std::string>& names);
};

/// Whether a step printed what doctest would accept for `want`, or differs from that only in ways
/// that change no value:
///
/// - Where a value was spelled, sets and dicts may be in any order, an int may stand for an equal
///   float and the reverse, and floats may differ within the tolerance.
/// - Where the student's code wrote the text, and only if the tolerance is not zero, a number may
///   differ within it if either side writes it as a float. By default, a number that is padded
///   with zeros, as 3.50 is, is met only by one with as many decimals.
///
/// Never runs the student's code.
bool matches(const Transcript& got, std::string_view want, const MatchOptions& options = {},
             const Tolerance& tolerance = {});

/// The same, for text that is all the student's.
bool matches(std::string_view printed, std::string_view want, const MatchOptions& options = {},
             const Tolerance& tolerance = {});

/// Whether an exception meets `raises`, the last line of a traceback. `types` are the names of its
/// class and of those that it derives from. Modules and namespaces do not count, nor does the
/// message where `raises` has none.
bool matches_exception(const std::vector<std::string>& types, std::string_view message,
                       std::string_view raises, const MatchOptions& options = {},
                       const Tolerance& tolerance = {});

/// For what Python printed. doctest compares in ASCII, so an escape such as \xe9 stands for its
/// letter on either side.
bool python_matches(std::string_view printed, std::string_view want,
                    const MatchOptions& options = {}, const Tolerance& tolerance = {});

}  // namespace grader::steps
