#pragma once

#include "grader/run/check_kind.hpp"

namespace grader {

/// A whole program, in any language, that is given an input file and whose output is judged.
const CheckKind& io_checks();

}  // namespace grader
