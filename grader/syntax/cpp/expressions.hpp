#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "grader/syntax/cpp/tokens.hpp"

namespace grader::audit {

/// The tokens from `first` up to, but not including, `past`.
struct Span {
  std::size_t first;
  std::size_t past;
};

/// The tokens of a file that compiles, by index. An operator such as `<=` is one token, and so is a
/// template argument list. Where C++ cannot be parsed without knowing the types, this class
/// guesses. A wrong guess only produces a mutant that fails to compile.
class Syntax : public TokenList {
 public:
  explicit Syntax(std::string_view source);

  /// For another language whose expressions look like C++'s. A word for which `takes_operand` is
  /// true, such as Python's `in`, is never the left operand of an operator.
  Syntax(std::string_view source, std::vector<Token> tokens,
         bool (*takes_operand)(std::string_view));

  std::string_view source() const { return source_; }

  /// The offset just past a token.
  std::size_t end_of(std::size_t at) const { return token(at).offset + text(at).size(); }

  bool is_template_arguments(std::size_t at) const;
  std::string_view source_of(Span span) const;

  /// The tokens between two offsets.
  Span span_of(std::size_t begin, std::size_t end) const {
    return {index_at(begin), index_at(end)};
  }

  /// The index of the bracket that matches the one at `at`. For any other token, `at` itself.
  std::size_t partner(std::size_t at) const { return at < size() ? partners_[at] : at; }

  /// The index of the first `wanted` token that is outside brackets, or `within.past` if none is.
  std::size_t find(std::string_view wanted, Span within) const;

  /// Whether the span contains a `wanted` token, at any depth of brackets.
  bool has(std::string_view wanted, Span within) const;

  /// Whether the operator at `at` has a left operand, and is not part of a type as in `int* p`.
  bool is_binary(std::size_t at) const;

  /// Whether the statement at `first` starts with a type and then a name.
  bool is_declaration(std::size_t first) const;

  /// The operands of the `&&`, `||` or `?` at `at`.
  Span left_operand(std::size_t at) const;
  Span right_operand(std::size_t at) const;

  /// The index of the first token of a path such as `a.b[i].c`, given the index of its last name.
  std::size_t start_of_path(std::size_t name) const;

 private:
  bool ends_type(std::size_t at) const;
  bool bounds_operand(std::size_t at, std::size_t op) const;

  std::string_view source_;
  bool (*takes_operand_)(std::string_view);
  std::vector<std::size_t> partners_;
};

}  // namespace grader::audit
