#pragma once

#include "grader/judge/judge.hpp"
#include "grader/tools/selfcheck/public_cases.hpp"

namespace grader::selfcheck {

/// Throws InputError if a public check cannot pass without what was left out of the pack. This is
/// decided by running the reference on both assignments, or by the declarations if there is none.
void require_passable(const Assignment& original, const Assignment& packed,
                      const PublicCases& cases, const Judge::Options& options);

}  // namespace grader::selfcheck
