#pragma once

#include <vector>

#include "grader/assignment/assignment.hpp"
#include "grader/assignment/fields.hpp"

namespace grader {

/// Reads a case file, whose parts, functions and classes must be those of the assignment.
std::vector<Case> read_case_file(const std::string& name, const AssignmentFiles& files,
                                 const Assignment& assignment);

/// Returns the `text` of case file `file`, updated with its steps' current stand-ins and options.
std::string with_stand_ins(const std::string& text, const std::string& file,
                           const Assignment& assignment);

}  // namespace grader
