#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "grader/assignment/assignment.hpp"
#include "grader/toolchain/build.hpp"
#include "grader/toolchain/cache.hpp"
#include "grader/toolchain/compiler.hpp"
#include "grader/toolchain/memo.hpp"

namespace grader {

/// A program with a `main` of its own.
struct ProgramSources {
  Language language = Language::cpp;
  std::vector<SourceFile> files;   ///< All that the compiler may read.
  std::vector<std::string> units;  ///< The names of those to compile. The first gets the blame.
  std::vector<std::string> flags;  ///< They come after ours, and so overrule them.
};

/// Builds whole programs in C and C++, optimised, through the cache. Nothing is added to them and
/// nothing set aside. Usable from any thread.
class ProgramBuilder {
 public:
  ProgramBuilder(const Compiler& compiler, const Cache& cache, std::filesystem::path scratch);

  /// Gives a program or the first error. Throws InputError if nothing builds with those flags.
  Build build(const ProgramSources& sources) const;

 private:
  Build build_in(const std::filesystem::path& folder, const ProgramSources& sources) const;
  void require_sound_flags(const ProgramSources& sources) const;
  std::filesystem::path precompiled_library(const std::vector<std::string>& flags) const;

  const Compiler& compiler_;
  const Cache& cache_;
  std::filesystem::path scratch_;
  Memo<std::vector<std::string>, Cache::Entry> libraries_;  ///< By flags.
};

}  // namespace grader
