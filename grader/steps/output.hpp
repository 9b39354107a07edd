#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "grader/steps/transcript.hpp"

namespace grader::steps {

/// Text being matched. It tracks where its literals are while doctest's rules remove white space.
class Output {
 public:
  /// Text that must be matched letter for letter.
  explicit Output(std::string text);

  /// If `with_printed_numbers`, numbers that the student's code printed also count as literals.
  Output(const Transcript& transcript, bool with_printed_numbers);

  const std::string& text() const { return text_; }

  /// The literal that starts at an offset: empty if none does.
  std::string_view literal_at(std::size_t offset) const;
  LenientSpan::Kind kind_at(std::size_t offset) const { return kinds_[offset]; }

  /// Empties the lines that hold only white space after `marker`.
  void blank_lines(std::string_view marker);

  /// Leaves one space between words, and none around them.
  void normalize_whitespace();

 private:
  void mark_numbers(std::size_t begin, std::size_t end);
  void erase(const std::vector<bool>& unwanted);

  std::string text_;
  std::vector<std::size_t> lengths_;      ///< For each byte, the length of the literal there.
  std::vector<LenientSpan::Kind> kinds_;  ///< For each byte, the kind of the literal there.
};

}  // namespace grader::steps
