#pragma once

#include <map>
#include <string>
#include <vector>

#include "grader/assignment/assignment.hpp"
#include "grader/lang/cpp/build/diagnostics.hpp"

namespace grader {

/// The blanks that a message needs to quote a place in a file: `place`, such as `m.cpp:18`; `code`,
/// which is that line, cut to fit a terminal; and `caret`, the marker line to print under it.
std::map<std::string, std::string> quote(const SourceFile& file, Position position);

}  // namespace grader
