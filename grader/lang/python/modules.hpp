#pragma once

#include "grader/intake/gathering.hpp"

namespace grader::intake {

/// Adds the student's modules and packages that the gathered file at `index` imports, from the
/// folder of the exercise's file. Given modules and other exercises are skipped. Throws Refusal.
void gather_imports(Gathering& gathering, std::size_t index);

}  // namespace grader::intake
