#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "grader/assignment/whole_program.hpp"

namespace grader::programs {

/// When an output counts as the answer. Both are read as words with white space between them.
struct OutputRules {
  enum class Spacing {
    any,    ///< White space only parts words.
    lines,  ///< It has to be the same, but for what ends a line or the text.
    exact
  };
  Spacing spacing = Spacing::lines;
  bool case_sensitive = true;

  /// With either, a word of the answer that is a number is met by any number near enough.
  std::optional<double> absolute;
  std::optional<double> relative;

  /// Without those, the numbers within words are compared as in a function's printed text.
  steps::Tolerance rounding;

  /// `options` are those of Kattis's default validator. Throws std::invalid_argument.
  static OutputRules of(WholeProgram::Compare compare, const std::vector<std::string>& options);
};

struct Difference {
  enum class Kind { word, spacing, ends_early, goes_on };
  Kind kind = Kind::word;
  std::uint64_t in_answer = 0;  ///< In bytes from the start.
  std::uint64_t in_output = 0;
  std::string expected;  ///< The words there, or their start.
  std::string got;
};

/// Holds a few kilobytes, whatever the files' size. Throws Fault if one cannot be read.
/// With `last_digits`, the first words that differ only by one in a last decimal go there instead.
std::optional<Difference> first_difference(const std::filesystem::path& answer,
                                           const std::filesystem::path& output,
                                           const OutputRules& comparison,
                                           std::vector<Difference>* last_digits = nullptr);

}  // namespace grader::programs
