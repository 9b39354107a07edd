#pragma once

#include <compare>
#include <filesystem>
#include <string>
#include <unordered_set>
#include <vector>

#include "grader/assignment/assignment.hpp"
#include "grader/toolchain/cache.hpp"
#include "grader/toolchain/compiler.hpp"

namespace grader {

/// What the compiler reads before the student's file.
///
/// The precompiled prelude makes a build several times quicker, and forgives a forgotten #include.
/// But its standard headers can change what a file means: a student's own `max(long, long)` may
/// lose to std::max, and a global `count` may clash. The bare prelude brings no standard header and
/// no name that a program may use, so with it a file means just what it means to plain g++.
enum class Prelude { precompiled, bare };

/// harness/standard.hpp, compiled once for each compiler and kept in the cache.
class PrecompiledHeader {
 public:
  /// What it holds besides.
  struct Extras {
    bool instances;      ///< harness/instances.hpp, whose functions no rule can see being called.
    bool whole_library;  ///< <bits/stdc++.h>.
    bool sanitized = false;  ///< It is for builds with sanitizers.

    // NOLINTNEXTLINE(readability-implicit-bool-conversion): in the body that the compiler writes
    auto operator<=>(const Extras&) const = default;
  };

  PrecompiledHeader(const Compiler& compiler, const Cache& cache, Extras extras);

  const std::filesystem::path& folder() const { return folder_; }

  /// The file to give to -include.
  std::filesystem::path header(Prelude prelude) const;

  /// What to link with.
  std::vector<std::filesystem::path> objects(Prelude prelude) const;

  /// Bare if the precompiled header could change the files' meaning without causing an error.
  Prelude safe_prelude(const std::vector<SourceFile>& files) const;

 private:
  bool could_change(const SourceFile& file) const;

  Extras extras_;
  std::filesystem::path folder_;
  std::unordered_set<std::string> names_;  ///< Every identifier and macro in it.
};

/// Whether a file includes <bits/stdc++.h> ahead of all else, so that a prelude with it brings
/// nothing new.
bool starts_with_whole_library(const SourceFile& file);

}  // namespace grader
