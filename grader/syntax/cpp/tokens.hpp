#pragma once

#include <compare>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "grader/lang/token.hpp"

namespace grader {

/// Splits C++ into tokens, skipping comments and `#if 0` blocks. Accepts any text. An unterminated
/// comment is an error in the source, so it is kept, as a literal. The tokens point into `source`.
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

/// Both fields are empty for a token that is not a directive.
inline Directive directive_of(const Token& token) {
  return token.kind == Token::Kind::directive ? parse_directive(token.text) : Directive{};
}

/// An #include that names its file between quotes or angle brackets.
struct Include {
  std::string spelt;
  std::string path;  ///< As spelt, but with `/` for each backslash.
  bool is_quoted;
  std::size_t begin;  ///< The offset of the directive.
  std::size_t end;    ///< The offset just past the closing quote or bracket.

  std::string file() const { return path.substr(path.rfind('/') + 1); }
};
std::vector<Include> includes_in(std::string_view source);

/// The text of each token, so that spacing and comments make no difference.
std::vector<std::string> words_of(std::string_view code);

}  // namespace grader
