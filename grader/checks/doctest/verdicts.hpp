#pragma once

#include "grader/run/artifact.hpp"
#include "grader/run/sequence.hpp"

namespace grader::python {

/// Returns the attempt that decides a check, once it and the steps before it have run: its own, or
/// the failure of a step whose result it uses. Plain doctest ignores such failures, and would give
/// marks for `len(deck)` after a `shuffle(deck)` that does not exist.
Attempt deciding_attempt(const Artifacts& artifacts, const Case& where, std::size_t check,
                         const Part& part, const Sequence& sequence);

}  // namespace grader::python
