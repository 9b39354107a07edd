#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "grader/assignment/assignment.hpp"

namespace grader::audit {

/// What a part's code may use of its files, going by the names that each definition mentions. So
/// it may say too much, and never too little.
class Reach {
 public:
  Reach(const Part& part, const std::vector<SourceFile>& files);

  /// How many mentions lead from the part to each function and class that it may use.
  const std::map<std::string, int>& distances() const { return distances_; }

  /// Whether the code seems to draw on nothing but its arguments: no chance, clock, input or
  /// variable that outlives a call.
  bool is_pure() const { return is_pure_; }

 private:
  std::map<std::string, int> distances_;
  bool is_pure_ = true;
};

}  // namespace grader::audit
