#pragma once

#include <set>
#include <string>
#include <string_view>

namespace grader {

/// Whether the text contains `name` as a whole word, and not only inside a longer name.
bool mentions(std::string_view text, std::string_view name);

/// How an example uses variables, judging only by its tokens. A step's `needs` are not enough for
/// this, since they omit whatever the importer has folded into a constant.
struct Mentions {
  std::set<std::string> names;     ///< All names, except in attributes, strings and comments.
  std::set<std::string> assigned;  ///< Names defined by `a, b = ...`, `def` or `class`.
  std::set<std::string> used;      ///< `names`, less those that are only assigned to.
  std::string receiver;            ///< The `a` of `a.m(...)`, `a[i] = ...` or `a += ...`.
  bool is_import = false;
};

Mentions mentions_in(std::string_view python);

/// The length of the Python string literal or comment at the start of the text, or 0.
std::size_t quoted_length(std::string_view python);

}  // namespace grader
