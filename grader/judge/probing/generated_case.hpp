#pragma once

#include <optional>

#include "grader/inputs/script.hpp"
#include "grader/judge/probing/solution_runner.hpp"

namespace grader::probing {

/// The text that a doctest would have below the step: its output, or a traceback.
std::string doctest_output(const Step& step);

/// The line of a script at which a solution went wrong.
struct Mismatch {
  std::size_t line;
  Attempt attempt;
};

/// One input's script, with the reference's answers as what its steps expect.
struct GeneratedCase {
  enum class CaseStatus {
    ready,
    forbidden,  ///< A guard does not hold.
    failed,     ///< The reference was stopped, or broke a property.
    unfit,      ///< An answer is too long, or is not text.
    opaque      ///< An answer contains an object whose printed form hides its contents.
  };
  CaseStatus status = CaseStatus::ready;
  inputs::Script lines;              ///< The guards are removed once the status is `ready`.
  std::optional<Mismatch> mismatch;  ///< Set unless the status is `ready`.
};

/// Runs the reference on an input to get the expected answers. If it raises an exception that a
/// written example of that function expects, the script expects it too and ends there.
GeneratedCase generate_case(const inputs::Sample& input, const inputs::Space& space,
                            SolutionRunner& reference);

/// Runs a solution on a case that is ready.
std::optional<Mismatch> run_case(const GeneratedCase& generated, SolutionRunner& solution);

/// Builds a counterexample from the lines that lead to the mismatch.
Counterexample counterexample_of(const GeneratedCase& generated, const Mismatch& mismatch,
                                 const inputs::Space& space);

}  // namespace grader::probing
