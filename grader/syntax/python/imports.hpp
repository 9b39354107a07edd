#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace grader {

/// `from ..a.b import c, d` has the level 2, the module {a, b} and the names {c, d}.
struct Import {
  std::size_t level = 0;
  std::vector<std::string> module;
  std::vector<std::string> names;

  bool operator==(const Import&) const = default;
};

/// The import statements anywhere in a Python file, and the calls of import_module and __import__
/// with a literal name. Accepts any text, since a file with a syntax error is still graded.
std::vector<Import> imports_in(std::string_view source);

}  // namespace grader
