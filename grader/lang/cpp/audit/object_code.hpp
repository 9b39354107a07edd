#pragma once

#include "grader/intake/submission.hpp"
#include "grader/lang/cpp/build/toolchain.hpp"

namespace grader::audit {

/// LanguageSupport::object_code(), for C and C++.
std::string object_code(const submitted::Source& source, const submitted::Source& original,
                        const Exercise& exercise, const Dialect& dialect, Tools& tools);

}  // namespace grader::audit
