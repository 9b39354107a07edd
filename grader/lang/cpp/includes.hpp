#pragma once

#include "grader/intake/gathering.hpp"

namespace grader::intake {

/// Adds the student's files that the gathered file at `index` includes with quotes. A path that
/// would not work in the build folder is rewritten, without moving any line. Throws Refusal.
void gather_includes(Gathering& gathering, std::size_t index, const Exercise& exercise);

}  // namespace grader::intake
