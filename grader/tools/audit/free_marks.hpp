#pragma once

#include <optional>
#include <vector>

#include "grader/assignment/assignment.hpp"
#include "grader/judge/judge.hpp"
#include "grader/lang/stub.hpp"
#include "grader/outcome/points.hpp"
#include "grader/tools/audit/solution.hpp"

namespace grader::audit {

/// The shares of a part's points that stubs earn without solving it. The part's rules are ignored,
/// so that a rule cannot hide a weak check.
struct FreeMarks {
  const Part* part;
  bool is_built = true;              ///< False if no solution that does nothing could be compiled.
  bool is_rightly_constant = false;  ///< A constant is the right answer, so no constant was tried.
  Fraction for_nothing;
  Fraction best;
  Stubs best_stubs;

  /// Whether the best stubs earn more than a fifth of the part's points.
  bool is_too_much() const { return Fraction(1, 5) < best; }
};

/// Returns nothing unless the part is_marked(), has checks, and is a program or has a reference.
std::optional<FreeMarks> find_free_marks(const Assignment& assignment, const Solution& reference,
                                         Judge& judge, const Part& part, bool public_only);

/// The stubs of a function that may pass the most checks. Each gives an answer that the checks
/// often expect, or returns an argument of the result's type. The empty body is not included.
std::vector<Stub> stubs_for(const Declaration& declared, const StepList& checks);

/// The stubs of a whole program: each prints an answer that checks often expect, or echoes input.
std::vector<Stub> stubs_for_program(const StepList& checks);

}  // namespace grader::audit
