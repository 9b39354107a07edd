#pragma once

#include "grader/store/ledger.hpp"
#include "grader/store/overrides.hpp"

namespace grader {

Points max_of(const std::vector<LedgerPart>& parts);

/// Computes the marks from a ledger and its overrides. Reads no files, so `evidence` is left unset.
ClassResults marks_of(const Ledger& ledger, const Overrides& overrides);

/// The marks of one of the ledger's students.
StudentResult result_of(const Ledger& ledger, std::size_t index, const Overrides& overrides);

/// Records an OverrideBasis for each override that is new or has new points, and drops the bases of
/// overrides that were removed.
void record_override_bases(Ledger& ledger, const Overrides& overrides);

}  // namespace grader
