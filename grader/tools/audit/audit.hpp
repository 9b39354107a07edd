#pragma once

#include <filesystem>
#include <vector>

#include "grader/tools/audit/free_marks.hpp"
#include "grader/tools/audit/mutant_runs.hpp"
#include "grader/tools/audit/rehearsal.hpp"

namespace grader::audit {

struct AuditOptions {
  Judge::Options judging;
  std::size_t jobs = 1;
  std::size_t runs = 5;  ///< Of each reference.
};

/// An entry of audit.json that does not hold.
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

/// How good an assignment's checks are. It points into the assignment.
struct Audit {
  const Assignment* assignment;
  bool public_only;
  std::size_t runs;
  References references;
  std::vector<Message> notes;  ///< What was left out, and why.
  std::vector<MutantResult> results;
  std::vector<RefutedEquivalent> refuted_equivalents;
  std::vector<FreeMarks> free_marks;
  std::vector<Doubt> doubts;
  std::vector<Divergence> divergences;

  std::size_t count(MutantResult::Fate fate) const;

  /// The mutants that a check should catch: all that compile and are not equivalent.
  std::size_t total() const {
    return count(MutantResult::Fate::caught) + count(MutantResult::Fate::survived);
  }
};

/// Throws InputError and Fault.
Audit run_audit(const Assignment& assignment, const AuditOptions& options);

/// What a mutant goes by, here and as a submission. It holds while the reference stays the same.
std::string id_of(const MutantResult& result, const Audit& audit);

/// Writes each mutant that compiles as a student's folder.
void write_mutants(const Audit& audit, const std::filesystem::path& folder);

}  // namespace grader::audit
