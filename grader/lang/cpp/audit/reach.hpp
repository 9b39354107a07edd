#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "grader/assignment/assignment.hpp"

namespace grader::audit {

/// Finds the definitions that a part's code may use, by following the names that each definition
/// mentions. The result may include too much, but never too little.
class Reach {
 public:
  Reach(const Part& part, const std::vector<SourceFile>& files);

  /// For each function and class that the part may use, the number of mentions that lead to it.
  const std::map<std::string, int>& distances() const { return distances_; }

  /// Whether the code seems to depend only on its arguments: it uses no randomness, clock, input or
  /// variable that outlives a call.
  bool is_pure() const { return is_pure_; }

 private:
  std::map<std::string, int> distances_;
  bool is_pure_ = true;
};

}  // namespace grader::audit
