#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "grader/syntax/cpp/tokens.hpp"

namespace grader {

/// A declaration or a preprocessor directive at namespace or class scope.
struct Item {
  enum class Kind { function, type, directive, other };
  Kind kind = Kind::other;
  std::string name;   ///< Unqualified. Empty if no name could be determined.
  std::string owner;  ///< The class that it is a member of.

  Position start;
  Position end;
  std::size_t begin_offset = 0;
  std::size_t end_offset = 0;

  struct Body {
    Position start;
    std::size_t offset;
  };
  std::optional<Body> body;     ///< A function's body, from `{` or its initialisers to `end`.
  std::set<std::string> calls;  ///< Names that the body calls, other than through an object.
  std::set<std::string> startup_calls;  ///< Names that a variable's initialiser calls.
  bool deduces_result = false;          ///< Its return type is deduced from its body.

  bool unbalanced = false;    ///< Its braces do not match, so its extent is a guess.
  bool unterminated = false;  ///< It seems to lack its semicolon.

  std::string_view text_in(std::string_view source) const {
    return source.substr(begin_offset, end_offset - begin_offset);
  }
};

inline bool is_main(const Item& item) {
  return item.body && item.name == "main" && item.owner.empty();
}

/// Finds where each definition in a C++ file starts and ends, members included, in order of their
/// starts. It also works on a file that does not compile. It finds only the extent of a definition:
/// whether the definition is valid is left to the compiler.
std::vector<Item> outline(std::string_view source);

}  // namespace grader
