#pragma once

#include "grader/run/check_kind.hpp"

namespace grader {

/// Runs doctests against an executable. The judge evaluates each step and sends only its calls to
/// the student's process, so that process never holds a test.
const CheckKind& call_checks();

}  // namespace grader
