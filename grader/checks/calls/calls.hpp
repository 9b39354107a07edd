#pragma once

#include "grader/run/check_kind.hpp"

namespace grader {

/// Doctests against an executable. The judge evaluates each step, and sends the calls in it to the
/// student's process, which so never holds a test.
const CheckKind& call_checks();

}  // namespace grader
