#pragma once

#include <map>
#include <string>

namespace grader::audit {

/// What a function or a program does instead of its real work.
struct Stub {
  enum class Kind {
    nothing,   ///< Returns its type's default value, if it must return one.
    constant,  ///< Returns `text`.
    prints,    ///< Prints `text`.
    argument,  ///< Returns the argument at `position`, whose name is `text`.
    echo       ///< A program copies its input to its output.
  };
  Kind kind = Kind::nothing;
  std::string text;  ///< For a constant, its Python spelling.
  std::string cpp;   ///< For a constant, its C++ initialiser.
  std::size_t position = 0;
};

/// Stubs by a declaration's full name, or "" for a whole program. A missing entry is Kind::nothing.
using Stubs = std::map<std::string, Stub>;

}  // namespace grader::audit
