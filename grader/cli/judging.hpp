#pragma once

#include <string>

#include "grader/cli/command.hpp"
#include "grader/judge/judge.hpp"

namespace grader::cli {

/// The options that all commands which build or run code share.
class JudgingOptions {
 public:
  Option cache_option();
  Option python_option();
  Option no_landlock_option();

  /// For the user's own code. Without Landlock it warns, and goes on.
  Judge::Options for_own_code() const;

  /// For other people's code. Without Landlock it throws Fault, unless told to go on.
  Judge::Options for_strangers() const;

 private:
  std::string cache_;
  std::string python_;
  bool no_landlock_ = false;
};

Option assignment_argument(std::string& target);

}  // namespace grader::cli
