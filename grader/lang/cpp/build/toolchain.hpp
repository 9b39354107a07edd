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
  Build build(const Assignment& assignment, const Exercise& exercise,
              const std::vector<SourceFile>& files) const;

  /// Like build(), but uninitialised variables hold zero.
  Build build_zero_filled(const Assignment& assignment, const Exercise& exercise,
                          const std::vector<SourceFile>& files) const;

  /// Like build(), with line tables. The program prints its stack if the library throws an
  /// exception that nothing catches, or fails an assertion. This takes no longer than build().
  Build build_with_lines(const Assignment& assignment, const Exercise& exercise,
                         const std::vector<SourceFile>& files) const;

  /// Like build(), with sanitizers and line tables, and without the tracing that rules need. If
  /// that cannot be built, the result has no program and no errors.
  Build build_sanitized(const Assignment& assignment, const Exercise& exercise,
                        const std::vector<SourceFile>& files,
                        SanitizerLevel sanitizer_level = SanitizerLevel::usual) const;

  /// Maps addresses in a program with line tables to lines of `files`, in the same order. Any
  /// number is accepted: addresses in the harness, in a library or in nothing are left out.
  std::vector<Location> own_lines(const std::filesystem::path& program,
                                  const std::vector<std::uint64_t>& addresses,
                                  const std::vector<SourceFile>& files) const;

  const ProgramBuilder& programs() const { return programs_; }
  const Cache& cache() const { return cache_; }
  const Compiler& compiler() const { return compiler_; }

 private:
  Build build_variant(const Assignment& assignment, const Exercise& exercise,
                      const std::vector<SourceFile>& files, const BuildVariant& variant = {}) const;
  void require_sound_binding(const Assignment& assignment, const Exercise& exercise,
                             const std::vector<std::string>& miscalled) const;
  void require_sound_given(const Assignment& assignment, const Exercise& exercise) const;

  Compiler compiler_;
  Cache cache_;
  std::filesystem::path scratch_;
  ProgramBuilder programs_{compiler_, cache_, scratch_};
  Shortcuts shortcuts_{compiler_, cache_};
};

}  // namespace grader
