#pragma once

#include "grader/store/ledger.hpp"
#include "grader/store/overrides.hpp"

namespace grader {

Points max_of(const std::vector<LedgerPart>& parts);

/// The marks that a ledger and its overrides come to. Pure, so it leaves `evidence` unset.
ClassResults marks_of(const Ledger& ledger, const Overrides& overrides);

/// Notes how things stand for each override that is new or has new points, and forgets those that
/// are no more.
void anchor_overrides(Ledger& ledger, const Overrides& overrides);

}  // namespace grader
