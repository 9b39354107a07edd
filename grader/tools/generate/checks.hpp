#pragma once

#include <string>
#include <vector>

#include "grader/tools/generate/selection.hpp"

namespace grader::generate {

/// One step of a generated case.
struct GeneratedStep {
  Step step;
  std::string tree;       ///< The step's code as JSON.
  bool is_first = false;  ///< Whether this is the first step of its input.
};

/// Returns the imports followed by the steps of a part's scripts. Sets which steps are checks, what
/// each depends on, and which pass only together.
std::vector<GeneratedStep> examples_of(const Case& imports, const Scripts& scripts,
                                       const Part& part);

}  // namespace grader::generate
