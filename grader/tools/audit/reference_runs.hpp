#pragma once

#include <cstddef>
#include <variant>
#include <vector>

#include "grader/judge/judge.hpp"
#include "grader/tools/audit/solution.hpp"

namespace grader::audit {

/// A check or a rule that a reference does not always pass.
struct FailedItem {
  enum class Kind {
    flaky,         ///< The reference passes it in only some runs.
    disagreement,  ///< This reference never passes it, but the other language's does.
    failure        ///< No reference passes it.
  };
  Kind kind;
  Language language;
  bool is_in_main;  ///< Whether the reference that fails is `ReferenceSolutions::main`.
  const Part* part;
  std::variant<Outcome, Finding> first_failure;
  std::size_t failures;
  std::size_t runs;
};

/// Runs each reference `runs` times. Throws InputError if the main reference does not build.
std::vector<FailedItem> run_references(const Assignment& assignment,
                                       const ReferenceSolutions& references, Judge& judge,
                                       std::size_t runs, std::size_t jobs);

/// A copy in which the checks and rules that the main reference ever fails cannot catch a mutant.
Assignment without_failed(const Assignment& assignment,
                          const std::vector<FailedItem>& failed_items);

}  // namespace grader::audit
