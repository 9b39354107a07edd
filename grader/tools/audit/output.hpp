#pragma once

#include <string>

#include "grader/feedback/style.hpp"
#include "grader/tools/audit/audit.hpp"

namespace grader::audit {

/// The report for the teacher: what the audit found, and what to do about it.
std::string audit_text(const Audit& audit, const Style& style);

/// The findings as JSON, in the format that docs/reference/audit.md describes.
std::string audit_json(const Audit& audit);

// Phrases that the text and the JSON share.

/// The counterexample as text that can be pasted into a doctest unchanged.
std::string doctest_of(const Counterexample& input);

/// What the failing code showed at the counterexample's last example, or why it stopped.
std::string instead_of(const Counterexample& input);

std::string reason_of(const MutantResult& equivalent);
std::string description_of(const Stubs& stubs);

}  // namespace grader::audit
