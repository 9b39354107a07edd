#pragma once

#include <string>
#include <vector>

#include "grader/judge/judge.hpp"
#include "grader/tools/generate/checks.hpp"

namespace grader::generate {

/// The checks generated for one part.
struct Batch {
  const Part* part;
  std::size_t inputs = 0;
  std::vector<std::string> modules;
  std::vector<GeneratedStep> examples;  ///< Empty if the part got no checks.
  std::string obstacle;                 ///< Why the part got no checks.
  std::vector<std::string> warnings;
  std::vector<std::string> shown_limits;  ///< The limits inferred from the examples, in words.
};

/// Returns a batch for each part, and writes nothing. Throws InputError if there is no reference,
/// if it fails on an input, or if a precondition never holds. The error lists every such part.
std::vector<Batch> make_batches(const Assignment& assignment, const Judge::Options& options);

}  // namespace grader::generate
