#pragma once

#include <map>
#include <string>

namespace grader::audit {

/// What a function or a program does in place of its work.
struct Stub {
  enum class Kind {
    nothing,   ///< It gives its type's default value, if it must give one.
    constant,  ///< It returns `text`.
    prints,    ///< It prints `text`.
    argument,  ///< It returns the argument at `position`, which is named `text`.
    echo       ///< A program copies its input to its output.
  };
  Kind kind = Kind::nothing;
  std::string text;  ///< A constant is as Python spells it.
  std::string cpp;   ///< A constant's initialiser.
  std::size_t position = 0;
};

/// By the full name of a declaration, or under "" for a whole program. What is absent does nothing.
using Stubs = std::map<std::string, Stub>;

}  // namespace grader::audit
