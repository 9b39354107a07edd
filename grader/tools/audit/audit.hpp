#pragma once

#include <filesystem>
#include <vector>

#include "grader/tools/audit/free_marks.hpp"
#include "grader/tools/audit/mutant_runs.hpp"
#include "grader/tools/audit/reference_runs.hpp"

namespace grader::audit {

struct AuditOptions {
  Judge::Options judging;
  std::size_t jobs = 1;
  std::size_t runs = 5;  ///< How many times each reference is run.
};

/// An entry of audit.json that names no counted mutant, or one that is shown not to be equivalent.
struct RefutedEquivalent {
  enum class Kind { stale, caught, distinguished };
  Kind kind;
  EquivalentMutant equivalent;
};

/// A generated input on which the Python reference and the main one give different answers.
struct Divergence {
  const Part* part;
  Counterexample input;
};

/// The findings on how good an assignment's checks are. The assignment must outlive them.
struct Audit {
  const Assignment* assignment;
  bool public_only;
  std::size_t runs;
  ReferenceSolutions references;
  std::vector<Message> notes;  ///< What the audit skipped, and why.
  std::vector<MutantResult> results;
  std::vector<RefutedEquivalent> refuted_equivalents;
  std::vector<FreeMarks> free_marks;
  std::vector<FailedItem> failed_items;
  std::vector<Divergence> divergences;

  std::size_t count(MutantStatus status) const;

  /// Counts the mutants that a check should catch: all that compile and are not equivalent.
  std::size_t total() const { return count(MutantStatus::caught) + count(MutantStatus::survived); }
};

/// Throws InputError if audit.json is invalid or the reference cannot be built. May throw Fault.
Audit run_audit(const Assignment& assignment, const AuditOptions& options);

/// A mutant's name in the JSON and as a student's folder. It is stable until the reference changes.
std::string id_of(const MutantResult& result, const Audit& audit);

/// Writes each mutant that compiles as a student's folder.
void write_mutants(const Audit& audit, const std::filesystem::path& folder);

}  // namespace grader::audit
