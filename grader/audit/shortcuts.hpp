#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "grader/assignment/assignment.hpp"

namespace grader::audit {

/// What a function or a program does in place of its work.
struct Shortcut {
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
using Shortcuts = std::map<std::string, Shortcut>;

/// What might pass the most of these checks: the answers of its type that they expect most often,
/// and the arguments of that type. Doing nothing is not among them.
std::vector<Shortcut> shortcuts_for(const Declaration& declared,
                                    const std::vector<const Step*>& checks);

/// The same, for a whole program's trials.
std::vector<Shortcut> shortcuts_for_program(const std::vector<const Step*>& trials);

}  // namespace grader::audit
