#pragma once

#include <compare>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace grader {

/// A place in a text, counted from 1 and in bytes, as the compiler is told to count.
struct Position {
  int line = 0;
  int column = 0;

  auto operator<=>(const Position&) const = default;
};

struct Token {
  enum class Kind { word, literal, symbol, directive };
  Kind kind;
  std::string_view text;  ///< A directive's is the whole of it.
  std::size_t offset;
  Position start;
  Position end;  ///< Just past it.
  bool starts_line;
};

/// Cuts C++ into tokens, without comments and without what `#if 0` leaves out. Accepts any text.
/// A comment that never ends is an error, and so is kept as a literal. The tokens point into
/// `source`.
std::vector<Token> tokenize(std::string_view source);

/// Whether C++20 reserves a word.
bool is_keyword(std::string_view word);

/// `#include <vector>` has the name "include" and the subject "<vector>". A macro's subject is its
/// name.
struct Directive {
  std::string name;
  std::string subject;
};
Directive parse_directive(std::string_view text);

/// The text of each token, so that spacing and comments make no difference.
std::vector<std::string> words_of(std::string_view code);

}  // namespace grader
