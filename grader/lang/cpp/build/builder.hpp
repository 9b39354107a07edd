#pragma once

#include <filesystem>
#include <vector>

#include "grader/assignment/assignment.hpp"
#include "grader/lang/cpp/build/build.hpp"
#include "grader/lang/cpp/build/compiler.hpp"
#include "grader/lang/cpp/build/sanitizers.hpp"
#include "grader/lang/cpp/build/shortcuts.hpp"

namespace grader {

/// All that a build is a function of, besides the compiler.
struct BuildRequest {
  const Exercise& exercise;
  const std::vector<SourceFile>& files;
  const std::vector<SourceFile>& given;
  RuleNeeds needs;
  bool partial;  ///< Whether to set aside what does not compile, and go on.
  Fill fill = Fill::pattern;
};

/// Compiles and links in `scratch`, again and again, each time without what the compiler last
/// objected to, until there is a program or nothing more can be left out. Throws Fault only for
/// what is not the student's doing.
Build build_in(const std::filesystem::path& scratch, const BuildRequest& request,
               const Compiler& compiler, const Shortcut& shortcut);

/// The same program, able to say at which line the library stops it. Gives nothing but the program.
Build build_with_lines_in(const std::filesystem::path& scratch, const BuildRequest& request,
                          const Compiler& compiler, const Shortcut& shortcut);

/// Builds with sanitizers what gave the `plain` build, with the same definitions set aside. Gives
/// no program if that fails.
Build build_sanitized_in(const std::filesystem::path& scratch, const BuildRequest& request,
                         const Compiler& compiler, const Shortcut& shortcut,
                         const Shortcut& sanitized, const Build& plain,
                         SanitizerLevel sanitizer_level);

}  // namespace grader
