#pragma once

#include <optional>
#include <vector>

#include "grader/edits/corrector.hpp"

namespace grader::repair {

/// Reads Python's tokens with the means that the other languages use.
Syntax python_syntax(std::string_view source);

/// One logical line of Python.
struct PythonStatement {
  Span span;
  int indent;                         ///< Its column, from 1.
  std::size_t colon;                  ///< The `:` that ends its header, or else `span.past`.
  std::size_t past_block;             ///< The index of the next statement that is not beneath it.
  std::optional<std::size_t> parent;  ///< The index of the statement that it is beneath.
  bool is_header;                     ///< It starts with a word such as `if` or `def`.
};

std::vector<PythonStatement> statements_of(const Syntax& code);

/// The tokens of a statement and of those beneath it.
Span block_of(const std::vector<PythonStatement>& statements, std::size_t index);

/// The index of the `def` that a statement is in, if any.
std::optional<std::size_t> function_of(const Syntax& code,
                                       const std::vector<PythonStatement>& statements,
                                       std::size_t index);

/// The names that the file binds. Those that it uses as containers have the type "[]".
std::vector<Variable> variables_of(const Syntax& code,
                                   const std::vector<PythonStatement>& statements);

}  // namespace grader::repair
