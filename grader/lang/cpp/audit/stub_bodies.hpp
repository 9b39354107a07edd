#pragma once

#include "grader/assignment/assignment.hpp"
#include "grader/lang/stub.hpp"

namespace grader::audit {

/// LanguageSupport::stub_functions(), for one C++ file.
std::string with_stub_bodies(const std::string& source, const Part& part, const Exercise& exercise,
                             const Stubs& stubs, bool keep_constructors);

}  // namespace grader::audit
