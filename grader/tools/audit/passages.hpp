#pragma once

#include <string>

#include "grader/feedback/style.hpp"
#include "grader/tools/audit/audit.hpp"

// The pieces of audit_text(). A paragraph or a heading starts with a blank line.

namespace grader::audit {

std::string paragraph(const Message& message, std::size_t indent = 0);
std::string sign(bool is_good, const Style& style);
std::string heading(bool is_good, const Message& message, const Style& style);

/// Code for the teacher to copy, which is never wrapped.
std::string quoted_code(std::string_view code);

/// An input as a doctest, and what came of it.
std::string example_text(const Message& introduction, const Counterexample& input);

/// The count, the survivors, the equivalent ones, and the entries of audit.json that do not hold.
std::string mutants_text(const Audit& audit, const Style& style);

}  // namespace grader::audit
