#pragma once

#include <filesystem>
#include <vector>

namespace grader {

struct RunOptions {
  std::filesystem::path cache;   ///< Empty for the default cache folder.
  std::filesystem::path python;  ///< An interpreter or a virtual environment. Empty to find one.
  bool landlock = true;
  bool public_only = false;
  bool explain_crashes = true;  ///< Builds crashing code a second time. Changes no verdict.
  bool shrink = false;  ///< Look for the smallest counterexample of each part, given a reference.
  bool until_failure = false;  ///< End each part at its first lost mark. Not for marking.

  /// What students' code must not read, besides the assignment, its reference and the cache.
  std::vector<std::filesystem::path> secrets;
};

}  // namespace grader
