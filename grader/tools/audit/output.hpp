#pragma once

#include <string>

#include "grader/feedback/style.hpp"
#include "grader/tools/audit/audit.hpp"

namespace grader::audit {

/// For the teacher: what was found, and what to do about it.
std::string audit_text(const Audit& audit, const Style& style);

/// As docs/reference/audit.md describes it.
std::string audit_json(const Audit& audit);

// What both say alike.

/// Examples that can be pasted into a doctest as they are.
std::string doctest_of(const Counterexample& input);

/// What the code did in place of the last example's answer.
std::string instead_of(const Counterexample& input);

std::string reason_of(const MutantResult& equivalent);
std::string description_of(const Stubs& stubs);

}  // namespace grader::audit
