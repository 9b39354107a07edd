#pragma once

#include <map>

#include "grader/judge/outcome.hpp"
#include "grader/judge/program.hpp"

namespace grader::python {

/// What decides a check, once it and the steps before it have run: its own attempt, or the failure
/// of a step whose result it uses. doctest knows nothing of the latter, and would give marks for
/// `len(deck)` after a `shuffle(deck)` that does not exist.
Attempt deciding_attempt(const Programs& programs, const Case& where, std::size_t check,
                         const Part& part, const std::map<const Step*, Attempt>& failed);

}  // namespace grader::python
