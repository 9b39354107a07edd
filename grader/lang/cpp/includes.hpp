#pragma once

#include "grader/intake/gathering.hpp"

namespace grader::intake {

/// Adds the student's files that the source's file at `index` includes with quotes. Where the path
/// in a directive could not work in the folder that is compiled, the directive is given one that
/// does, on the same line. Throws Refusal.
void gather_includes(Gathering& gathering, std::size_t index);

}  // namespace grader::intake
