#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace grader {

/// How text looks on one output stream. Colour never carries meaning alone.
class Style {
 public:
  static constexpr std::size_t columns = 80;

  /// Plain text.
  Style() = default;

  /// Coloured if the descriptor is a terminal, unless NO_COLOR is set.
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

/// Whether the descriptor is a terminal that can do more than print lines.
bool is_terminal(int descriptor);

/// With spaces after it, to fill a number of columns.
std::string padded(std::string_view text, std::size_t width);

/// Lines of at most Style::columns where spaces allow, each indented and ended. A line that starts
/// with four spaces quotes code, and is left as it is.
std::string wrapped(std::string_view text, std::size_t indent);

/// A signature that is quoted as code in a message, broken after parameters so as to fit.
std::string folded_signature(std::string_view signature);

}  // namespace grader
