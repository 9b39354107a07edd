#pragma once

#include <vector>

#include "grader/assignment/assignment.hpp"
#include "grader/lang/cpp/build/diagnostics.hpp"
#include "grader/util/message.hpp"

namespace grader {

/// Words a compiler error for a student and quotes its line. A common error gets a beginner's
/// wording, and any other keeps GCC's. The blank `error` always holds GCC's own words.
Message advise(const Diagnostic& error, const std::vector<SourceFile>& files);

}  // namespace grader
