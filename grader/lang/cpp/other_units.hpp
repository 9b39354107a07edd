#pragma once

#include <string>
#include <vector>

#include "grader/intake/gathering.hpp"

// A student's program may be spread over several .cpp or .c files.

namespace grader::intake {

/// Adds a project's next file, or else one of the student's sources that defines what the gathered
/// files only declare, if any. An exercise with an interface is one unit, so an #include is
/// appended to its main file. Throws Refusal if several different files could be meant.
void gather_next_unit(Gathering& gathering, const Exercise& exercise);

/// Tells the student if a util.cpp was left out because it defines nothing that util.h lacks.
void note_uncompiled(Gathering& gathering);

/// The files of a whole program to compile: the first, and the sources that no other includes.
std::vector<std::string> units_of(const submitted::Source& source);

}  // namespace grader::intake
