#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace grader {

/// Colours text for one output stream. The text must mean the same without its colour.
class Style {
 public:
  static constexpr std::size_t columns = 80;

  /// Makes a style that adds no colour.
  Style() = default;

  /// Returns a style that adds colour if the descriptor is a terminal and NO_COLOR is not set.
  static Style of(int descriptor);

  std::string good(std::string_view text) const { return paint("32", text); }
  std::string bad(std::string_view text) const { return paint("31", text); }
  std::string notice(std::string_view text) const { return paint("33", text); }
  std::string faint(std::string_view text) const { return paint("2", text); }
  std::string strong(std::string_view text) const { return paint("1", text); }

 private:
  std::string paint(std::string_view code, std::string_view text) const;

  bool colour_ = false;
};

/// Whether the descriptor is a terminal that understands escape sequences.
bool is_terminal(int descriptor);

/// Appends spaces to a text until it fills `width` columns.
std::string padded(std::string_view text, std::size_t width);

/// Replaces each tab with spaces up to the next stop. `column` is where this piece of a line
/// starts, and is moved to its end.
std::string expand_tabs(std::string_view code, std::size_t& column);

/// Breaks a text at spaces into indented lines of at most Style::columns, each ending in a newline.
/// A line that starts with four spaces quotes code, and is not broken.
std::string wrapped(std::string_view text, std::size_t indent);

/// Breaks a function's signature between parameters, so that it fits when a message quotes it.
std::string folded_signature(std::string_view signature);

}  // namespace grader
