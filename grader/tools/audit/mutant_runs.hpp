#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grader/judge/judge.hpp"
#include "grader/lang/mutant.hpp"
#include "grader/tools/audit/equivalents.hpp"
#include "grader/tools/audit/solution.hpp"

namespace grader::audit {

/// A mutant, and what came of it.
struct MutantResult {
  enum class Fate { uncompilable, caught, survived, same_code, declared_equivalent };

  Mutant mutant;
  std::vector<std::string> parts;  ///< Those whose code may reach it, the nearest first.
  std::optional<EquivalentMutant> equivalent;

  Fate fate = Fate::survived;
  std::string part;                     ///< That caught it, or that `input` is for.
  std::optional<Counterexample> input;  ///< Tells a survivor from the reference.

  bool is_equivalent() const {
    return fate == Fate::same_code || fate == Fate::declared_equivalent;
  }
  Solution applied_to(const Solution& reference) const;
};

struct MutantList {
  std::vector<MutantResult> results;
  std::vector<std::string> unreached;  ///< The functions that no marked part can call.
};

/// The mutants of the reference's own C and C++, where a mark could hang on them.
MutantList list_mutants(const Assignment& assignment, const Solution& reference);

/// Grades each mutant, and looks into those that lose no marks.
void run_mutants(std::vector<MutantResult>& results, Assignment assignment,
                 const Solution& reference, Judge::Options options, std::size_t jobs);

}  // namespace grader::audit
