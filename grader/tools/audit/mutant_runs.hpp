#pragma once

#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <vector>

#include "grader/assignment/assignment.hpp"
#include "grader/judge/judge.hpp"
#include "grader/lang/mutant.hpp"
#include "grader/tools/audit/solution.hpp"

namespace grader::audit {

/// The teacher's claim that a mutant behaves like the reference on every valid input.
struct EquivalentMutant {
  MutantSignature mutant;
  std::string reason;
};

/// Reads the entries of the assignment's audit.json, if that file exists. Throws InputError.
std::vector<EquivalentMutant> load_equivalents(const Assignment& assignment);

/// The keys that identify a mutant in an entry of audit.json.
nlohmann::ordered_json to_json(const MutantSignature& signature);

enum class MutantStatus { uncompilable, caught, survived, same_code, declared_equivalent };

/// A mutant, and the result of grading it.
struct MutantResult {
  Mutant mutant;
  std::vector<std::string> parts;  ///< The parts that may reach the change, most direct first.
  std::optional<EquivalentMutant> equivalent;

  MutantStatus status = MutantStatus::survived;
  std::string part;                     ///< The part that caught the mutant, or `input`'s part.
  std::optional<Counterexample> input;  ///< An input on which a survivor and the reference differ.

  bool is_equivalent() const {
    return status == MutantStatus::same_code || status == MutantStatus::declared_equivalent;
  }
  Solution applied_to(const Solution& reference) const;
};

struct MutantList {
  std::vector<MutantResult> results;
  std::vector<std::string> unreached;  ///< The functions that no marked part can call.
};

/// Lists the mutants of the reference's own C and C++ files, in code that a marked part may use.
MutantList list_mutants(const Assignment& assignment, const Solution& reference);

/// Grades each mutant. For one that loses no marks, seeks a failing input or proof of equivalence.
void run_mutants(std::vector<MutantResult>& results, Assignment assignment,
                 const Solution& reference, Judge::Options options, std::size_t jobs);

}  // namespace grader::audit
