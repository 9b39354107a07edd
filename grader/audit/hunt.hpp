#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grader/audit/excuses.hpp"
#include "grader/audit/mutant.hpp"
#include "grader/audit/solution.hpp"
#include "grader/judge/judge.hpp"

namespace grader::audit {

/// A mutant, and what came of it.
struct Quarry {
  enum class Fate { uncompilable, caught, survived, same_code, excused };

  Mutant mutant;
  std::vector<std::string> parts;  ///< Those whose code may reach it, the nearest first.
  std::optional<Excuse> excuse;

  Fate fate = Fate::survived;
  std::string part;                     ///< That caught it, or that `input` is for.
  std::optional<Counterexample> input;  ///< Tells a survivor from the reference.

  bool is_equivalent() const { return fate == Fate::same_code || fate == Fate::excused; }
  Solution applied_to(const Solution& reference) const;
};

struct Census {
  std::vector<Quarry> quarries;
  std::vector<std::string> unreached;  ///< The functions that no marked part can call.
};

/// The mutants of the reference's own C and C++, where a mark could hang on them.
Census take_census(const Assignment& assignment, const Solution& reference);

/// Grades each mutant, and looks into those that lose no marks.
void hunt(std::vector<Quarry>& quarries, Assignment assignment, const Solution& reference,
          Judge::Options options, std::size_t jobs);

}  // namespace grader::audit
