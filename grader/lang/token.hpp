#pragma once

#include <algorithm>
#include <compare>
#include <cstddef>
#include <string_view>
#include <vector>

namespace grader {

/// A position in a text. Both count from 1, and columns count bytes, as the compiler is told to.
struct Position {
  int line = 0;
  int column = 0;

  auto operator<=>(const Position&) const = default;
};

/// The unit of source code, in any language. A literal is a number or a quoted text.
struct Token {
  enum class Kind { word, literal, symbol, directive };
  Kind kind;
  std::string_view text;  ///< For a directive, the whole directive.
  std::size_t offset;
  Position start;
  Position end;  ///< Just past the token.
  bool starts_line;
};

/// A text's tokens, by index, for code that looks at a token's neighbours.
class TokenList {
 public:
  explicit TokenList(std::vector<Token> tokens) : tokens_(std::move(tokens)) {}

  std::size_t size() const { return tokens_.size(); }
  const Token& token(std::size_t at) const { return tokens_[at]; }

  /// The index of the first token that starts at or after `offset`.
  std::size_t index_at(std::size_t offset) const {
    const auto found = std::ranges::lower_bound(tokens_, offset, {}, &Token::offset);
    return static_cast<std::size_t>(found - tokens_.begin());
  }

  // These accept any index, even one that is out of range.
  std::string_view text(std::size_t at) const { return at < size() ? tokens_[at].text : ""; }
  bool is(std::size_t at, Token::Kind kind) const {
    return at < size() && tokens_[at].kind == kind;
  }
  bool is_word(std::size_t at) const { return is(at, Token::Kind::word); }
  int depth_change(std::size_t at, std::string_view opener, std::string_view closer) const {
    return text(at) == opener ? 1 : text(at) == closer ? -1 : 0;
  }

 private:
  std::vector<Token> tokens_;
};

}  // namespace grader
