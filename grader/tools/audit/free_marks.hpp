#pragma once

#include <optional>

#include "grader/judge/judge.hpp"
#include "grader/outcome/points.hpp"
#include "grader/tools/audit/solution.hpp"
#include "grader/tools/audit/stubs.hpp"

namespace grader::audit {

/// The shares of a part that solutions earn without solving it. Rules are set aside, so that none
/// hides a weak check.
struct FreeMarks {
  const Part* part;
  bool is_built = true;              ///< False if no solution that does nothing could be compiled.
  bool is_rightly_constant = false;  ///< It has no arguments and a fixed answer: none was tried.
  Fraction for_nothing;
  Fraction best;
  Stubs best_stubs;

  /// More than a fifth.
  bool is_too_much() const { return Fraction(1, 5) < best; }
};

/// Nothing unless the part is marked, has checks, and is a whole program or has a reference.
std::optional<FreeMarks> find_free_marks(const Assignment& assignment, const Solution& reference,
                                         Judge& judge, const Part& part, bool public_only);

}  // namespace grader::audit
