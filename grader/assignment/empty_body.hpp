#pragma once

#include <set>

#include "grader/assignment/assignment.hpp"

namespace grader {

/// The steps of a case that pass when the part's functions and methods have empty bodies, and so
/// return nothing, print nothing and change nothing. No student's code is run.
std::set<const Step*> steps_passed_by_empty_bodies(const Case& where, const Part& part,
                                                   const Exercise& exercise);

/// Sets `passes_when_empty` on every check that empty bodies pass.
void mark_checks_passed_by_empty_bodies(Assignment& assignment);

}  // namespace grader
