#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

namespace grader {

/// Flags that leave untraced each of the C++ library's inner headers that spells none of the
/// functions, and so defines none. A call is judged by the function entered and the address that it
/// came from, so no other function need report. `folders` are where the library may be.
std::vector<std::string> trace_only(const std::set<std::string>& functions,
                                    const std::vector<std::filesystem::path>& folders);

}  // namespace grader
