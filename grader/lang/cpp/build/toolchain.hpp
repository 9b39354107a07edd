#pragma once

#include <filesystem>
#include <vector>

#include "grader/assignment/assignment.hpp"
#include "grader/cache/cache.hpp"
#include "grader/lang/cpp/build/build.hpp"
#include "grader/lang/cpp/build/builder.hpp"
#include "grader/lang/cpp/build/compiler.hpp"
#include "grader/lang/cpp/build/program_builder.hpp"
#include "grader/lang/cpp/build/sanitizers.hpp"
#include "grader/lang/cpp/build/shortcuts.hpp"
#include "grader/run/tools.hpp"

namespace grader {

/// Builds executables from sources, through the cache. No test is part of a build, so changing the
/// tests compiles nothing. Usable from any thread.
class Toolchain {
 public:
  /// Throws Fault if the machine has no compiler.
  explicit Toolchain(Tools& tools);

  /// Throws InputError if the given headers do not compile, and Fault if the grader's own do not.
  Build build(const Exercise& exercise, const std::vector<SourceFile>& files) const;

  /// Like build(), but does not check whether a failure is the teacher's or the grader's.
  Build build_variant(const Exercise& exercise, const std::vector<SourceFile>& files,
                      BuildVariant variant = {}) const;

  /// Maps addresses in a program with line tables to lines of `files`, in the same order. Any
  /// number is accepted: addresses in the harness, in a library or in nothing are left out.
  std::vector<Location> own_lines(const std::filesystem::path& program,
                                  const std::vector<std::uint64_t>& addresses,
                                  const std::vector<SourceFile>& files) const;

  const ProgramBuilder& programs() const { return programs_; }
  const Shortcuts& shortcuts() const { return shortcuts_; }
  const Cache& cache() const { return cache_; }
  const Compiler& compiler() const { return compiler_; }

 private:
  void require_sound_binding(const Exercise& exercise,
                             const std::vector<std::string>& miscalled) const;
  void require_sound_given(const Exercise& exercise) const;

  const Assignment& assignment_;
  Compiler compiler_;
  Cache cache_;
  std::filesystem::path scratch_;
  ProgramBuilder programs_{compiler_, cache_, scratch_};
  Shortcuts shortcuts_{compiler_, cache_};
};

}  // namespace grader
