#pragma once

#include "grader/tools/selfcheck/draft.hpp"
#include "grader/tools/selfcheck/pack.hpp"

namespace grader::selfcheck {

/// Tells the student what the pack holds and how to check their work. If the teacher's own text is
/// README.md, this one is CHECKING.md.
void add_readme(const Assignment& assignment, const Packed& packed, PackDraft& draft);

}  // namespace grader::selfcheck
