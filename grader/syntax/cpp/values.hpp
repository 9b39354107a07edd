#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "grader/assignment/declaration.hpp"

namespace grader::audit {

/// One value in both languages.
struct Spellings {
  std::string python;
  std::string cpp;  ///< An initialiser.

  bool operator==(const Spellings&) const = default;
};

/// The value that a Python literal spells, if it is of that type. Or else those of its items that
/// are, since a check may show several answers at once.
std::vector<Spellings> values_in(std::string_view literal, const Type& type);

}  // namespace grader::audit
