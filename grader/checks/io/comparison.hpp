#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "grader/checks/io/format.hpp"

namespace grader::programs {

/// How an output is compared with the answer. Both are read as words separated by white space.
struct OutputRules {
  enum class Spacing {
    any,    ///< White space only separates words.
    lines,  ///< White space must match, except at the end of a line or of the text.
    exact
  };
  Spacing spacing = Spacing::lines;
  bool case_sensitive = true;

  /// If either tolerance is set, a number in the answer matches any number that is close enough.
  std::optional<double> absolute;
  std::optional<double> relative;

  /// Otherwise, numbers within words are compared as they are in a function's printed text.
  steps::Tolerance rounding;

  /// `options` are those of Kattis's default validator. Throws std::invalid_argument.
  static OutputRules of(WholeProgram::CompareBy compare, const std::vector<std::string>& options);
};

struct Difference {
  enum class Kind { word, spacing, ends_early, goes_on };
  Kind kind = Kind::word;
  std::uint64_t in_answer = 0;  ///< The byte offset of the difference.
  std::uint64_t in_output = 0;
  std::string expected;  ///< The differing word, or its start if it is long.
  std::string got;
};

/// Uses a few kilobytes of memory for files of any size. Throws Fault if a file cannot be read.
/// With `last_digits`, words that are off by one in the last decimal are put there and skipped.
std::optional<Difference> first_difference(const std::filesystem::path& answer,
                                           const std::filesystem::path& output,
                                           const OutputRules& comparison,
                                           std::vector<Difference>* last_digits = nullptr);

}  // namespace grader::programs
