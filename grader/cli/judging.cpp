#include "grader/cli/judging.hpp"

#include <fmt/format.h>

#include "grader/sandbox/sandbox.hpp"
#include "grader/util/errors.hpp"

namespace grader::cli {

Option JudgingOptions::cache_option() {
  return {"--cache", &cache_, "DIR", "Where to keep builds (default: $XDG_CACHE_HOME/grader)"};
}

Option JudgingOptions::python_option() {
  return {"--python", &python_, "PATH",
          "The interpreter or virtual environment for Python (default: one with the libraries)"};
}

Option JudgingOptions::no_landlock_option() {
  return {"--no-landlock", &no_landlock_, "",
          "Go on if the kernel lacks Landlock, letting students' code read and change your files"};
}

Judge::Options JudgingOptions::for_own_code() const {
  const bool landlock = sandbox::landlock_version() > 0;
  if (!landlock) {
    fmt::print(
        stderr,
        "warning: this kernel has no Landlock, so the code can read and change your files\n");
  }
  return {.cache = cache_, .python = python_, .landlock = landlock};
}

Judge::Options JudgingOptions::for_strangers() const {
  if (sandbox::landlock_version() == 0 && !no_landlock_) {
    throw Fault(
        "this kernel has no Landlock, so students' code could read the tests and change your "
        "files.\nUse Linux 5.13 or later with Landlock enabled, or pass --no-landlock to grade "
        "anyway.");
  }
  return for_own_code();
}

Option assignment_argument(std::string& target) {
  return {"ASSIGNMENT", &target, "", "The folder that holds assignment.json", true};
}

}  // namespace grader::cli
