#pragma once

#include <set>
#include <string>
#include <string_view>

namespace grader {

/// Whether the text has that name, and not merely as a piece of a longer one.
bool mentions(std::string_view text, std::string_view name);

/// What an example does with variables, as far as its words tell. A step's `needs` cannot say it
/// all: they pass over whatever the importer has folded into a value.
struct Mentions {
  std::set<std::string> names;     ///< Apart from attributes, strings and comments.
  std::set<std::string> assigned;  ///< By `a, b = ...`, `def` or `class`.
  std::set<std::string> used;      ///< The names, but for those that are only assigned.
  std::string receiver;            ///< The `a` of `a.m(...)`, `a[i] = ...` or `a += ...`.
  bool is_import = false;
};

Mentions mentions_in(std::string_view python);

/// The length of the Python string literal or comment at the start of the text, or 0.
std::size_t quoted_length(std::string_view python);

}  // namespace grader
