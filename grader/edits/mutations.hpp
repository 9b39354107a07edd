#pragma once

#include <string>
#include <vector>

#include "grader/lang/mutant.hpp"
#include "grader/syntax/cpp/expressions.hpp"

namespace grader::audit {

/// Collects the small mistakes that could be made in one definition.
struct Edits {
  const Syntax& code;
  Span definition;
  const Truth& truth_values;
  std::vector<Edit> found;

  /// Adds an edit. An empty span inserts before its first token. A span outside the definition is
  /// ignored, which can happen when `#if` leaves brackets unmatched.
  void add(Edit::Kind kind, Span replaced, std::string text) {
    if (definition.first <= replaced.first && replaced.first < definition.past &&
        replaced.past <= definition.past) {
      found.push_back({kind, code.token(replaced.first).offset, code.source_of(replaced).size(),
                       std::move(text)});
    }
  }

  std::string truth(bool value) const { return truth_values.at(value ? 1 : 0); }
};

/// Whether the statement that starts at `first` is only for debugging, such as an assertion.
bool is_diagnostic(const Syntax& code, std::size_t first);

/// Changes each operator, constant and end of a range.
void edit_expressions(Edits& edits);

}  // namespace grader::audit
