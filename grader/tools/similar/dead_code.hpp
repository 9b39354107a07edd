#pragma once

#include "grader/tools/similar/statements.hpp"

namespace grader::similar {

/// Numbers the variables, and marks the statements that seem to have no effect: those that cannot
/// be reached, those that do nothing, and those that only compute what no live statement reads.
/// It is a guess from the text, in linear time. A wrong guess is made alike in a file and its copy.
void find_dead_code(Statements& statements, Language language);

}  // namespace grader::similar
