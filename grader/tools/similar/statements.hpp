#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "grader/tools/similar/terms.hpp"

namespace grader::similar {

/// A simple statement, or the head of a block. A block's statements follow its head.
struct Statement {
  Terms terms;               ///< Empty for a block that only limits the scope of its variables.
  std::size_t parent = 0;    ///< The head of its block.
  std::size_t function = 0;  ///< The head of the outermost function that it is or is in, or 0.
  std::size_t last = 0;      ///< The last statement of the block that it heads, or else itself.
  bool is_head = false;
  bool is_declaration = false;  ///< Its first term is a new variable.
  bool is_clause = false;       ///< It is the first or the last clause of a `for`.
  bool is_dead = false;         ///< Set by find_dead_code().

  std::string_view text(std::size_t at) const { return text_at(terms, at); }

  /// Whether it heads a branch or a loop, and not a definition.
  bool is_control() const;
};

/// The first is an empty head that stands for the file.
using Statements = std::vector<Statement>;

/// Divides any terms into statements, in linear time. Equivalent statements come out alike: braces
/// are optional, a `for` of three clauses is a `while`, and each variable is declared by itself.
Statements statements_of(const Terms& terms, Language language);

/// Numbers the variables, and marks the statements that seem to have no effect: those that cannot
/// be reached, those that do nothing, and those that only compute what no live statement reads.
/// It is a guess from the text, in linear time. A wrong guess is made alike in a file and its copy.
void find_dead_code(Statements& statements, Language language);

}  // namespace grader::similar
