#pragma once

#include <vector>

#include "grader/assignment/assignment.hpp"
#include "grader/lang/cpp/build/diagnostics.hpp"
#include "grader/util/message.hpp"

namespace grader {

/// An error of the compiler with its line quoted: in a beginner's words if it is a common one, and
/// otherwise in GCC's. Those are always in the blank `error`.
Message advise(const Diagnostic& error, const std::vector<SourceFile>& files);

}  // namespace grader
