#pragma once

#include <string>
#include <vector>

#include "grader/intake/gathering.hpp"

// A student's program may be spread over several .cpp or .c files.

namespace grader::intake {

/// Adds one of the student's sources that defines what the gathered files only declare, if there is
/// one. A whole program compiles it apart. Any other exercise is one unit, so its file gets an
/// #include at its end. Throws Refusal if different files would do.
void gather_next_unit(Gathering& gathering, const Exercise& exercise);

/// The files of a whole program that are compiled, or run: the first, and in C and C++ the sources
/// that no other includes.
std::vector<std::string> units_of(const submitted::Source& source);

}  // namespace grader::intake
