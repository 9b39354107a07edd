#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "grader/syntax/cpp/tokens.hpp"

namespace grader::audit {

/// The tokens from `first` up to, and without, `past`.
struct Span {
  std::size_t first;
  std::size_t past;
};

/// A file that compiles, as tokens by index. An operator such as `<=` is one token, and so is a
/// template's list of arguments. It guesses where C++ cannot be read without knowing the types, and
/// a wrong guess costs only a mutant that the compiler refuses.
class Syntax {
 public:
  explicit Syntax(std::string_view source);

  // These accept any index.
  std::string_view text(std::size_t at) const { return at < size() ? tokens_[at].text : ""; }
  bool is(std::size_t at, Token::Kind kind) const {
    return at < size() && tokens_[at].kind == kind;
  }
  bool is_word(std::size_t at) const { return is(at, Token::Kind::word); }
  bool is_template_arguments(std::size_t at) const;

  std::size_t size() const { return tokens_.size(); }
  std::size_t offset(std::size_t at) const { return tokens_[at].offset; }
  std::string_view source_of(Span span) const;

  /// The tokens between two offsets.
  Span span_of(std::size_t begin, std::size_t end) const;

  /// The bracket that matches this one. Any other token is its own partner.
  std::size_t partner(std::size_t at) const { return at < size() ? partners_[at] : at; }

  /// The first such token outside brackets, or `within.past`.
  std::size_t find(std::string_view wanted, Span within) const;

  /// Whether there is such a token, at any depth.
  bool has(std::string_view wanted, Span within) const;

  /// Whether an operator has an operand on its left, and is no part of a type as in `int* p`.
  bool is_binary(std::size_t at) const;

  /// The operands of the `&&`, `||` or `?` at `at`.
  Span left_operand(std::size_t at) const;
  Span right_operand(std::size_t at) const;

  /// Where `a.b[i].c` starts, given its last name.
  std::size_t start_of_path(std::size_t name) const;

 private:
  bool ends_type(std::size_t at) const;
  bool bounds_operand(std::size_t at, std::size_t op) const;

  std::string_view source_;
  std::vector<Token> tokens_;
  std::vector<std::size_t> partners_;
};

}  // namespace grader::audit
