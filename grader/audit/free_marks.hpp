#pragma once

#include <optional>
#include <vector>

#include "grader/audit/shortcuts.hpp"
#include "grader/audit/solution.hpp"
#include "grader/judge/judge.hpp"
#include "grader/scoring/points.hpp"

namespace grader::audit {

/// The shares of a part that solutions earn without solving it. Rules are set aside, so that none
/// hides a weak check.
struct FreeMarks {
  const Part* part;
  bool is_built = true;              ///< False if no solution that does nothing could be compiled.
  bool is_rightly_constant = false;  ///< It has no arguments and a fixed answer: none was tried.
  Fraction for_nothing;
  Fraction best;
  Shortcuts best_shortcuts;

  /// More than a fifth.
  bool is_too_much() const { return Fraction(1, 5) < best; }
};

/// Of each marked part that has checks, and that is a whole program or has a reference.
std::vector<FreeMarks> find_free_marks(const Assignment& assignment, const Solution& reference,
                                       Judge& judge, bool public_only, std::size_t jobs);

}  // namespace grader::audit
