#pragma once

#include <string>
#include <vector>

#include "grader/cli/command.hpp"
#include "grader/store/ledger.hpp"

namespace grader::cli {

/// The options of `grade` that RESULTS remembers, so that a regrade need not repeat them.
class RememberedOptions {
 public:
  std::vector<Option> options();

  /// The earlier settings, with what was given now laid over them. Throws InputError.
  GradeSettings over(GradeSettings settings, const Assignment& assignment) const;

 private:
  std::string roster_;
  std::vector<std::string> choices_;
  std::string pass_mark_;
  std::string hidden_in_pages_;
};

}  // namespace grader::cli
