#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

namespace grader {

/// Flags that turn off tracing in each internal header of the C++ library that mentions none of
/// `functions`. That is safe because a call is judged only by the function entered and the caller's
/// address. `folders` are where the library may be.
std::vector<std::string> trace_only(const std::set<std::string>& functions,
                                    const std::vector<std::filesystem::path>& folders);

}  // namespace grader
