#pragma once

#include <string>
#include <vector>

#include "grader/edits/corrector.hpp"

namespace grader::repair {

/// A piece of a function that can be exchanged for another while the program runs.
struct Site {
  enum class Kind {
    statement,  ///< With its semicolon.
    condition,
    effect,  ///< An expression in a `for` whose value is not used.
    value
  };
  Kind kind;
  Span span;
  std::string variable;  ///< The value initialises this variable. If empty, it has its own type.
};

/// One name in a declaration.
struct Declarator {
  Span type;  ///< The words that the declaration starts with.
  std::size_t name;
  bool is_parameter = false;  ///< Or the variable of a range `for`, which is also a copy.
};

/// A C or C++ function's statements and variables, as far as its tokens show them. A wrong guess
/// only gives a correction that does not compile.
struct FunctionBody {
  /// `head` is all that comes before the function's body or its member initialisers.
  FunctionBody(const Syntax& code, Span head, Span body);

  std::vector<Site> sites;      ///< In order. None overlap.
  std::vector<Span> constants;  ///< Expressions that the compiler must know, such as sizes.
  std::vector<Declarator> declarators;
  std::vector<Variable> variables;
  std::vector<std::size_t> branches;  ///< The position of each `if`, `while` and `for`.
};

/// The variables of a declaration that is outside any function.
std::vector<Variable> variables_in(const Syntax& code, Span declaration);

}  // namespace grader::repair
