#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "grader/toolchain/diagnostics.hpp"
#include "grader/toolchain/trace_plan.hpp"

namespace grader {

/// What came of building one exercise.
struct Build {
  /// Absent if nothing could be built; `errors` then says why.
  std::optional<std::filesystem::path> program;

  /// With a program, these are the errors for which definitions were set aside.
  std::vector<Diagnostic> errors;

  /// The errors in templates that only came out when the binding called them.
  std::vector<Diagnostic> call_errors;

  /// Whether the compiler warned that a function can end without returning its value.
  bool may_lack_return = false;

  /// The declarations, such as `f` or `C.m`, that the file lacks or that cannot be called.
  std::vector<std::string> uncallable;

  TracePlan trace;

  /// The classes and bases of `inherits` rules that the compiler confirmed.
  std::vector<std::pair<std::string, std::string>> bases;
};

/// A build as a folder of the cache holds it. Loading throws if the folder is damaged.
void save_build(const Build& build, const std::filesystem::path& folder);
Build load_build(const std::filesystem::path& folder);

}  // namespace grader
