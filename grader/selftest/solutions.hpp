#pragma once

#include <string>
#include <vector>

#include "grader/judge/judge.hpp"

namespace grader::selftest {

/// A solution to an exercise of assignment/, and what a machine that works makes of it.
struct Solution {
  Judge::Route route;
  std::string description;
  std::string text;
  std::vector<Verdict> verdicts;  ///< Of the exercise's parts, in order.
};

/// For each route, a right one and then those that are broken.
const std::vector<Solution>& solutions();

}  // namespace grader::selftest
