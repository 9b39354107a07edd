#pragma once

#include <array>
#include <filesystem>
#include <string>
#include <vector>

#include "grader/cache/cache.hpp"
#include "grader/lang/cpp/build/build.hpp"
#include "grader/lang/cpp/build/compiler.hpp"
#include "grader/run/runnable.hpp"
#include "grader/util/memo.hpp"

namespace grader {

/// What sets one of GCC's languages apart from another.
struct Dialect {
  std::string name;  ///< The language's name for GCC's -x option.
  std::vector<std::string> (*flags)(const Compiler&);

  /// Headers that a student may forget, since some GCC versions include them through other headers.
  std::vector<std::string> forgiven_headers;

  /// Returns the source of a __wrap_main if the unit's `main` cannot run as it is, or else "".
  std::string (*main_wrapper)(const SourceFile& unit) = nullptr;

  std::array<std::string, 2> truth;  ///< How false and true are written.
};

/// Builds whole programs in C and C++, optimised, through the cache. Nothing is set aside, and
/// nothing added but a search for leaks if they use AddressSanitizer. Usable from any thread.
class ProgramBuilder {
 public:
  ProgramBuilder(const Compiler& compiler, const Cache& cache, std::filesystem::path scratch);

  /// Returns a program or the first error. Throws InputError if nothing builds with those flags.
  Build build(const ProgramSources& sources, const Dialect& dialect) const;

 private:
  Build build_in(const std::filesystem::path& folder, const ProgramSources& sources,
                 const Dialect& dialect) const;
  void require_sound_flags(const ProgramSources& sources, const Dialect& dialect) const;
  std::filesystem::path precompiled_library(const std::vector<std::string>& flags) const;

  const Compiler& compiler_;
  const Cache& cache_;
  std::filesystem::path scratch_;
  Memo<std::vector<std::string>, Cache::Entry> libraries_;  ///< By flags.
};

}  // namespace grader
