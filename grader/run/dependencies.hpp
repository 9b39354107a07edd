#pragma once

#include <cstddef>
#include <set>

#include "grader/assignment/assignment.hpp"

namespace grader {

/// Positions of steps within their case.
using Indices = std::set<std::size_t>;

std::size_t index_of(const Case& where, const Step& step);

/// Returns the `wanted` steps and every step that must run before them.
Indices closure(const Case& of, Indices wanted);

/// Returns `step` and every step whose result it uses, directly or not.
Indices inputs_of(const Case& of, std::size_t step);

/// Returns closure() of the checks and of the part's own set-up steps before the last check. Set-up
/// steps are always included, since no variable shows what a step does to the program's globals.
Indices steps_to_run(const Case& of, const Indices& checks, const Part& part);

/// Of a check and the steps that must run before it, returns those that call the part's own code.
Indices own_calls(const Case& of, std::size_t check, const Part& part);

}  // namespace grader
