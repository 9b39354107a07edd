#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grader/assignment/assignment.hpp"
#include "grader/lang/cpp/build/diagnostics.hpp"
#include "grader/util/message.hpp"

namespace grader {

/// Words a compiler error for a student and quotes its line. A common error gets a beginner's
/// wording, and any other keeps GCC's. The blank `error` always holds GCC's own words. If a name
/// is unknown only because its declaration has one of `other_errors`, that error is told instead.
Message advise(const Diagnostic& error, const std::vector<SourceFile>& files,
               const std::vector<Diagnostic>& other_errors = {});

/// Says that a function is defined inside another, such as main, if it is.
std::optional<Message> advise_on_nesting(const std::string& function,
                                         const std::vector<SourceFile>& files);

}  // namespace grader
