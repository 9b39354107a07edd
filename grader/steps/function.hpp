#pragma once

#include <string>
#include <variant>

#include "grader/steps/value.hpp"

namespace grader::steps {

/// A declared function or class.
struct Callee {
  std::string exercise;  ///< Empty if the teacher provides the function or class.
  std::string name;

  bool operator==(const Callee&) const = default;
};

struct Builtin {
  std::string name;
};

/// A method that is named and not yet called, as in `key=d.get`.
struct BoundMethod {
  Value self;
  std::string name;
};

/// A value that can be called, passed as a `key`, or named in isinstance().
struct Function {
  std::variant<Builtin, Callee, BoundMethod> target;
};

}  // namespace grader::steps
