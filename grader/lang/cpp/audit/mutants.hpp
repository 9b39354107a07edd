#pragma once

#include <array>

#include "grader/assignment/assignment.hpp"
#include "grader/lang/mutant.hpp"

namespace grader::audit {

/// How a language writes false and true.
using Truth = std::array<std::string, 2>;

/// LanguageSupport::mutants_of(), for C and C++.
std::vector<Mutant> mutants_of(const SourceFile& file, const Truth& truth);

}  // namespace grader::audit
