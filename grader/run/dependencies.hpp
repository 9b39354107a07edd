#pragma once

#include <cstddef>
#include <set>

#include "grader/assignment/assignment.hpp"

namespace grader {

/// Of steps, within their case.
using Indices = std::set<std::size_t>;

std::size_t index_of(const Case& where, const Step& step);

/// The steps, and all that must run before them.
Indices closure(const Case& of, Indices wanted);

/// A step, and all whose results it uses.
Indices inputs_of(const Case& of, std::size_t step);

/// The same as closure(), with the part's own set-up steps up to the last check, since no variable
/// shows what a step does to the program's globals.
Indices steps_to_run(const Case& of, const Indices& checks, const Part& part);

/// The steps that call the part's own code, of a check and all that must run before it.
Indices own_calls(const Case& of, std::size_t check, const Part& part);

}  // namespace grader
