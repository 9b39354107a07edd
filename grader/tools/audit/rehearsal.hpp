#pragma once

#include <cstddef>
#include <variant>
#include <vector>

#include "grader/judge/judge.hpp"
#include "grader/tools/audit/solution.hpp"

namespace grader::audit {

/// A check or a rule that a reference does not always pass.
struct Doubt {
  enum class Kind {
    flaky,         ///< It passes in some runs only.
    disagreement,  ///< It never passes, and the reference in the other language does.
    failure        ///< No reference passes it.
  };
  Kind kind;
  Language language;
  bool is_in_main;  ///< Whether it is the solution that is mutated.
  const Part* part;
  std::variant<Outcome, Finding> first_failure;
  std::size_t failures;
  std::size_t runs;
};

/// Runs each reference several times. Throws InputError if one does not compile.
std::vector<Doubt> rehearse(const Assignment& assignment, const References& references,
                            Judge& judge, std::size_t runs, std::size_t jobs);

/// A copy in which what the main solution may fail costs nothing, so that it catches no mutant.
Assignment without_doubts(const Assignment& assignment, const std::vector<Doubt>& doubts);

}  // namespace grader::audit
