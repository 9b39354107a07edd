#pragma once

#include <set>
#include <string>
#include <vector>

#include "grader/starters/definitions.hpp"

namespace grader::starters {

/// A C++ definition, up to its body.
struct Head {
  std::string name;
  std::string generics;  ///< Its `template <...>`, if it has one.
  std::string text;
  std::vector<Parameter> parameters;
};

/// The heads that cover all the signatures of a function, constructor or method. Uses one template
/// where possible, so that a student need not write the same body several times. Adds the standard
/// headers that they need to `headers`.
std::vector<Head> cpp_heads(const Overloads& overloads, std::set<std::string>& headers);

/// A Python name, changed if it is a keyword of C++.
std::string cpp_name(const std::string& name);

}  // namespace grader::starters
