#pragma once

#include <string>
#include <vector>

#include "grader/syntax/cpp/outline.hpp"

namespace grader {

struct DeclarationScope {
  std::string name_space;  ///< Such as `a::b`. Inline and unnamed namespaces are left out.
  bool is_public = true;
};

struct ScopedItem : Item, DeclarationScope {};

/// The named items of outline(), without directives, each with its namespace and access level.
std::vector<ScopedItem> scoped_outline(std::string_view source);

}  // namespace grader
