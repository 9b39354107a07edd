#pragma once

#include <string>
#include <vector>

#include "grader/judge/judge.hpp"
#include "grader/tools/generate/checks.hpp"

namespace grader::generate {

/// What was made for one part.
struct Batch {
  const Part* part;
  std::size_t inputs = 0;
  std::vector<std::string> modules;
  std::vector<Example> examples;  ///< Empty if it got no checks.
  std::string obstacle;           ///< Why that is.
  std::vector<std::string> warnings;
  std::vector<std::string> shown_limits;  ///< Those that the written examples set, in words.
};

/// A batch for each part. Writes nothing. Throws InputError if there is no reference, if that fails
/// on an input, or if a precondition never holds. The error tells of every such part.
std::vector<Batch> make_batches(const Assignment& assignment, const Judge::Options& options);

}  // namespace grader::generate
