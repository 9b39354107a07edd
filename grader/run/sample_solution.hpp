#pragma once

#include <string>
#include <vector>

#include "grader/outcome/outcome.hpp"

namespace grader {

/// A solution to an exercise of selftest/assignment, and its verdicts on a working machine.
struct SampleSolution {
  bool is_whole_program;
  std::string description;
  std::string text;
  std::vector<Verdict> verdicts;  ///< One for each of the exercise's parts, in order.
};

}  // namespace grader
