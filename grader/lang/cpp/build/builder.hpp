#pragma once

#include <filesystem>
#include <vector>

#include "grader/assignment/assignment.hpp"
#include "grader/lang/cpp/build/build.hpp"
#include "grader/lang/cpp/build/compiler.hpp"
#include "grader/lang/cpp/build/sanitizers.hpp"
#include "grader/lang/cpp/build/shortcuts.hpp"

namespace grader {

/// Everything that a build depends on, besides the compiler.
struct BuildRequest {
  const Exercise& exercise;
  const std::vector<SourceFile>& files;
  const std::vector<SourceFile>& given;
  RuleNeeds needs;
  bool partial;  ///< Whether to set aside what does not compile, and go on.
  Fill fill = Fill::pattern;
};

/// Compiles and links in `scratch` repeatedly, each time without what the compiler last rejected,
/// until there is a program or nothing more can be left out. Throws Fault only for problems that
/// the student did not cause.
Build build_in(const std::filesystem::path& scratch, const BuildRequest& request,
               const Compiler& compiler, const Shortcut& shortcut);

/// Like build_in(), but the program can tell on which line the library stops it. The result has
/// only `program` set.
Build build_with_lines_in(const std::filesystem::path& scratch, const BuildRequest& request,
                          const Compiler& compiler, const Shortcut& shortcut);

/// Builds the same code as the `plain` build with sanitizers, setting aside the same definitions.
/// The result has no program if that fails.
Build build_sanitized_in(const std::filesystem::path& scratch, const BuildRequest& request,
                         const Compiler& compiler, const Shortcut& shortcut,
                         const Shortcut& sanitized, const Build& plain,
                         SanitizerLevel sanitizer_level);

}  // namespace grader
