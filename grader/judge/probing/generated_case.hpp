#pragma once

#include <optional>

#include "grader/inputs/script.hpp"
#include "grader/judge/probing/solution_runner.hpp"

namespace grader::probing {

/// What a doctest has below the step: its output, or a traceback.
std::string expected_text(const Step& step);

/// The line of a script at which a solution went wrong.
struct Mismatch {
  std::size_t line;
  Attempt attempt;

  /// Whether it took too long or too much, which makes another try dear.
  bool is_overrun() const;
};

/// One input's script, with the reference's answers as what its steps expect.
struct GeneratedCase {
  enum class Status {
    ready,
    forbidden,  ///< A guard does not hold.
    failed,     ///< The reference was stopped, or broke a property.
    unfit,      ///< An answer is too long, or is not text.
    opaque      ///< An answer has an object in it, of which it shows nothing.
  };
  Status status = Status::ready;
  inputs::Script lines;              ///< Once it is ready, without the guards.
  std::optional<Mismatch> mismatch;  ///< Unless it is ready.
};

/// Where the reference raises what a written example of that function expects, that is the answer,
/// and the script ends there.
GeneratedCase generate_case(const inputs::Sample& input, const inputs::Space& space,
                            SolutionRunner& reference);

/// Runs a solution on a case that is ready.
std::optional<Mismatch> run_case(const GeneratedCase& generated, SolutionRunner& solution);

/// The lines that lead to a mismatch.
Counterexample counterexample_of(const GeneratedCase& generated, const Mismatch& mismatch,
                                 const inputs::Space& space);

}  // namespace grader::probing
