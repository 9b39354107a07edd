#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "grader/assignment/declaration.hpp"

namespace grader::audit {

/// One value, written in both Python and C++.
struct Spellings {
  std::string python;
  std::string cpp;  ///< Written as an initialiser.

  bool operator==(const Spellings&) const = default;
};

/// Returns the value of a Python literal if it has that type. Otherwise returns those of its items
/// that have the type, since a check may show several answers at once.
std::vector<Spellings> values_in(std::string_view literal, const Type& type);

}  // namespace grader::audit
