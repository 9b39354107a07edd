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

/// Tells the student of a util.cpp that was left out, since it defines nothing that util.h lacks.
void note_uncompiled(Gathering& gathering);

/// The files of a whole program that are compiled: the first, and the sources that no other
/// includes.
std::vector<std::string> units_of(const submitted::Source& source);

}  // namespace grader::intake
