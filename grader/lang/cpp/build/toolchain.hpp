#pragma once

#include <filesystem>
#include <vector>

#include "grader/assignment/assignment.hpp"
#include "grader/cache/cache.hpp"
#include "grader/lang/cpp/build/build.hpp"
#include "grader/lang/cpp/build/compiler.hpp"
#include "grader/lang/cpp/build/program_builder.hpp"
#include "grader/lang/cpp/build/sanitizers.hpp"
#include "grader/lang/cpp/build/shortcuts.hpp"
#include "grader/run/tools.hpp"

namespace grader {

/// Source to executable, through the cache. No test is part of a build, so changing the tests
/// compiles nothing. Usable from any thread.
class Toolchain {
 public:
  /// Throws Fault if the machine has no compiler.
  explicit Toolchain(Tools& tools);

  /// Throws InputError if it is the given headers that do not compile, and Fault if it is ours.
  Build build(const Assignment& assignment, const Exercise& exercise,
              const std::vector<SourceFile>& files) const;

  /// The same, but variables hold zero until they are given a value.
  Build build_zero_filled(const Assignment& assignment, const Exercise& exercise,
                          const std::vector<SourceFile>& files) const;

  /// The same executable, with line tables. It prints its stack if the library throws an exception
  /// that nothing catches, or fails an assertion. This takes no longer than build().
  Build build_with_lines(const Assignment& assignment, const Exercise& exercise,
                         const std::vector<SourceFile>& files) const;

  /// The same executable with sanitizers and line tables, and without the tracing that rules need.
  /// Gives no program, and no errors, if that cannot be built.
  Build build_sanitized(const Assignment& assignment, const Exercise& exercise,
                        const std::vector<SourceFile>& files,
                        SanitizerLevel sanitizer_level = SanitizerLevel::usual) const;

  /// The lines of `files` at some addresses of either of those, in the same order. Any number will
  /// do as an address: those of the harness, of a library or of nothing are left out.
  std::vector<Location> own_lines(const std::filesystem::path& program,
                                  const std::vector<std::uint64_t>& addresses,
                                  const std::vector<SourceFile>& files) const;

  const ProgramBuilder& programs() const { return programs_; }
  const Compiler& compiler() const { return compiler_; }

 private:
  Build plain_build(const Assignment& assignment, const Exercise& exercise,
                    const std::vector<SourceFile>& files, Fill fill = Fill::pattern) const;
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
