#pragma once

#include "grader/tools/selfcheck/draft.hpp"
#include "grader/tools/selfcheck/pack.hpp"

namespace grader::selfcheck {

/// Adds a README that tells the student what the pack holds and how to check their work. It is
/// named CHECKING.md if the teacher's own text is README.md.
void add_readme(const Assignment& assignment, const Packed& packed, PackDraft& draft);

}  // namespace grader::selfcheck
