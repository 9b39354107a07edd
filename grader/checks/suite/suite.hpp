#pragma once

#include "grader/run/check_kind.hpp"

namespace grader {

/// Checks that are the tests of a teacher's GoogleTest, Catch2 or doctest suite.
const CheckKind& suite_checks();

}  // namespace grader
