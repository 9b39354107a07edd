#pragma once

#include <string>
#include <vector>

#include "grader/tools/generate/selection.hpp"

namespace grader::generate {

/// One step of a generated case.
struct Example {
  Step step;
  std::string tree;       ///< Its code as JSON.
  bool is_first = false;  ///< Of its input.
};

/// Puts a part's scripts after its imports, and says which steps are checks, what each depends on,
/// and which pass only together.
std::vector<Example> examples_of(const Case& imports, const Scripts& scripts, const Part& part);

}  // namespace grader::generate
