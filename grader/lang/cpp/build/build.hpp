#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "grader/lang/cpp/build/diagnostics.hpp"
#include "grader/lang/cpp/build/trace_plan.hpp"

namespace grader {

class Cache;
class Compiler;
class TempDir;

/// The result of building one exercise.
struct Build {
  /// Absent if nothing could be built; `errors` then says why.
  std::optional<std::filesystem::path> program;

  /// Keeps the program on disk, even if its cache entry is removed.
  std::shared_ptr<const TempDir> files;

  /// Where the program loads shared libraries from, besides the system's folders.
  std::vector<std::filesystem::path> library_folders;

  /// If there is a program, these are the errors that caused definitions to be set aside.
  std::vector<Diagnostic> errors;

  /// The errors in templates that appeared only when the binding called them.
  std::vector<Diagnostic> call_errors;

  /// Whether the first attempt built the files, with no changes or retries.
  bool at_first_try = false;

  /// The declarations, such as `f` or `C.m`, that the file lacks or that cannot be called.
  std::vector<std::string> uncallable;

  /// The uncallable declarations that the file does have, but with the wrong signature.
  std::vector<std::string> miscalled;

  TracePlan trace;

  /// The classes and bases of `inherits` rules that the compiler confirmed.
  std::vector<std::pair<std::string, std::string>> bases;
};

/// Returns the cached build for `key`. On a miss, `make` builds it in a folder under `scratch`.
Build cached_build(const Compiler& compiler, const Cache& cache, const std::string& key,
                   const std::filesystem::path& scratch,
                   const std::function<Build(const std::filesystem::path&)>& make);

}  // namespace grader
