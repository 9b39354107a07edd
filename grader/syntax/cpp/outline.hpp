#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "grader/syntax/cpp/tokens.hpp"

namespace grader {

/// Something declared in a namespace or a class, or a directive there.
struct Item {
  enum class Kind { function, type, directive, other };
  Kind kind = Kind::other;
  std::string name;   ///< Unqualified. Empty if it has none that we can tell.
  std::string owner;  ///< The class that it is a member of.

  Position start;
  Position end;
  std::size_t begin_offset = 0;
  std::size_t end_offset = 0;

  struct Body {
    Position start;
    std::size_t offset;
  };
  std::optional<Body> body;     ///< A function's, from its `{` or its initialisers to `end`.
  std::set<std::string> calls;  ///< Names that the body calls, other than through an object.
  std::set<std::string> startup_calls;  ///< Those that a variable's initialiser calls.
  bool deduces_result = false;          ///< Its type depends on its body.

  bool unbalanced = false;    ///< Its braces do not match, so its extent is a guess.
  bool unterminated = false;  ///< It seems to lack its semicolon.
};

/// Where each definition in a C++ file starts and ends, in order of their starts, members too. This
/// says only how far a definition reaches, also in a file that does not compile. Whether it is
/// right is for the compiler to say.
std::vector<Item> outline(std::string_view source);

}  // namespace grader
