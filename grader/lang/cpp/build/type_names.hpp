#pragma once

#include <string>

namespace grader {

/// A message of GCC's, with the library's types as people write them: `std::vector<std::string>`.
std::string with_short_types(std::string message);

}  // namespace grader
