#pragma once

#include "grader/assignment/assignment.hpp"
#include "grader/assignment/assignment_files.hpp"

namespace grader {

/// How an exercise that is a whole program is built, and its output judged.
struct WholeProgram {};

/// One run of a whole program.
struct Trial {};

/// Reads an exercise's `program`.
std::shared_ptr<const WholeProgram> read_whole_program(const JsonView& field,
                                                       const AssignmentFiles& files);

/// Reads a step's `trial`.
std::shared_ptr<const Trial> read_trial(const JsonView& field, const AssignmentFiles& files);

}  // namespace grader
