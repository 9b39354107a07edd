#pragma once

#include <string_view>
#include <vector>

#include "grader/syntax/cpp/outline.hpp"
#include "grader/syntax/cpp/tokens.hpp"

namespace grader {

bool starts_statement(std::string_view word);

/// A file's tokens, by index, with queries about brackets and indentation. Indentation is used only
/// when the braces do not match, so it cannot cause a misreading of a file that compiles.
class Layout : public TokenList {
 public:
  explicit Layout(std::string_view source);

  /// The index after the bracket that closes the one at `open`, or `open + 1` if none does.
  std::size_t past_brackets(std::size_t open, std::string_view closer) const;

  /// For a class whose brace at `open` is never closed: a line that starts left of the returned
  /// column is outside the class. Returns 0 if the brace is closed or the members are not indented.
  int member_margin(std::size_t open, const Item& type) const;

  bool has_stray_brace() const { return has_stray_brace_; }

  /// Whether the `}` at `at` would close the class `type`, but was meant for one of its methods.
  bool is_stray_in(std::size_t at, const Item& type) const;

  /// Whether a new item begins at `first`, although `depth` braces of `read` are still open.
  bool lies_outside(std::size_t first, const Item& read, int depth) const;

  /// Whether an item is `type name(...)` followed by statements, with no `{` between them.
  bool is_headless_function(const Item& item) const;

 private:
  std::vector<std::size_t> unclosed_;  ///< The opening braces that nothing closes, in order.
  bool has_stray_brace_ = false;
};

}  // namespace grader
