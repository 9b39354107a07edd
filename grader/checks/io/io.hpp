#pragma once

#include "grader/run/check_kind.hpp"

namespace grader {

/// Checks a whole program, in any language, by giving it an input file and judging its output.
const CheckKind& io_checks();

}  // namespace grader
