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

/// What came of building one exercise.
struct Build {
  /// Absent if nothing could be built; `errors` then says why.
  std::optional<std::filesystem::path> program;

  /// Keeps the program where it is, whatever becomes of its entry in the cache.
  std::shared_ptr<const TempDir> files;

  /// Where it loads shared libraries from, besides the system's folders.
  std::vector<std::filesystem::path> library_folders;

  /// With a program, these are the errors for which definitions were set aside.
  std::vector<Diagnostic> errors;

  /// The errors in templates that only came out when the binding called them.
  std::vector<Diagnostic> call_errors;

  /// Whether the files were built as they stand, with nothing tried first.
  bool at_first_try = false;

  /// Whether the program can be asked to start again in its own process; see footprint.hpp.
  bool can_restart = false;

  /// The declarations, such as `f` or `C.m`, that the file lacks or that cannot be called.
  std::vector<std::string> uncallable;

  /// Those of them that the file has, with a signature that the call does not fit.
  std::vector<std::string> miscalled;

  TracePlan trace;

  /// The classes and bases of `inherits` rules that the compiler confirmed.
  std::vector<std::pair<std::string, std::string>> bases;
};

/// The build that a cache has for a key. If it has none, `make` is given a folder under `scratch`.
Build cached_build(const Compiler& compiler, const Cache& cache, const std::string& key,
                   const std::filesystem::path& scratch,
                   const std::function<Build(const std::filesystem::path&)>& make);

}  // namespace grader
