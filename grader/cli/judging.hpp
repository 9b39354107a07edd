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

  /// Options for running the user's own code. Prints a warning if the kernel lacks Landlock.
  Judge::Options for_own_code() const;

  /// Options for students' code. Without Landlock, throws Fault unless --no-landlock is set.
  Judge::Options for_strangers() const;

 private:
  std::string cache_;
  std::string python_;
  bool no_landlock_ = false;
};

Option assignment_argument(std::string& target);

}  // namespace grader::cli
