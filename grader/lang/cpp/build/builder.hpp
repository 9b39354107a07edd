#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "grader/assignment/assignment.hpp"
#include "grader/lang/cpp/build/build.hpp"
#include "grader/lang/cpp/build/compiler.hpp"
#include "grader/lang/cpp/build/sanitizers.hpp"
#include "grader/lang/cpp/build/shortcuts.hpp"

namespace grader {

/// How a build differs from the plain one. With sanitizers, only its `program` is set.
struct BuildVariant {
  Fill fill = Fill::pattern;
  bool with_lines = false;  ///< The program can tell on which line the library stops it.
  std::optional<SanitizerLevel> sanitizer_level;  ///< Sets aside what the plain build does.
  bool plain_at_first_try = false;  ///< A sanitized build then need not repeat the plain one.
};

/// Everything that a build depends on, besides the compiler.
struct BuildRequest {
  const Exercise& exercise;
  const std::vector<SourceFile>& files;
  const std::vector<SourceFile>& given;
  RuleNeeds needs;
  bool partial;  ///< Whether to set aside what does not compile, and go on.
  const BuildVariant& variant;
};

/// Compiles and links in `scratch` repeatedly, each time without what the compiler last rejected,
/// until there is a program or nothing more can be left out. Throws Fault only for problems that
/// the student did not cause.
Build build_in(const std::filesystem::path& scratch, const BuildRequest& request,
               const Compiler& compiler, const Shortcuts& shortcuts);

}  // namespace grader
