#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "grader/steps/transcript.hpp"

namespace grader::steps {

/// Text that is being matched. It keeps track of where its literals are while doctest's rules
/// take white space out of it.
class Output {
 public:
  /// Text that must be matched letter for letter.
  explicit Output(std::string text);

  /// `with_printed_numbers` counts the numbers that the student's code wrote as literals too.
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
  void finish_line();
  void mark_numbers(std::size_t begin, std::size_t end);
  void erase(const std::vector<bool>& unwanted);

  std::string text_;
  std::vector<std::size_t> lengths_;      ///< For each byte, of the literal that starts there.
  std::vector<LenientSpan::Kind> kinds_;  ///< Likewise.
};

}  // namespace grader::steps
