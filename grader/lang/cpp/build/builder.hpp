#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "grader/assignment/assignment.hpp"
#include "grader/lang/cpp/build/build.hpp"
#include "grader/lang/cpp/build/compiler.hpp"
#include "grader/lang/cpp/build/prelude.hpp"
#include "grader/lang/cpp/build/sanitizers.hpp"

namespace grader {

/// How a build differs from the plain one.
struct BuildVariant {
  Fill fill = Fill::pattern;

  /// The program prints its stack if the library throws an exception that nothing catches, or fails
  /// an assertion. This takes no longer than the plain build.
  bool with_lines = false;

  /// Such a build has line tables and no tracing for rules, and sets aside what the plain build
  /// does. Only its `program` is set, and only if it can be built.
  std::optional<SanitizerLevel> sanitizer_level;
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

/// The precompiled headers and objects that one build may use.
struct Shortcut {
  const PrecompiledHeader* header = nullptr;
  std::vector<std::filesystem::path> includes;  ///< In order, starting with the precompiled header.
  std::vector<std::filesystem::path> objects;
  std::vector<std::string> flags;  ///< These turn off tracing for code that no rule names.
};

/// Compiles and links in `scratch` repeatedly, each time without what the compiler last rejected,
/// until there is a program or nothing more can be left out. Throws Fault only for problems that
/// the student did not cause.
Build build_plain(const std::filesystem::path& scratch, const BuildRequest& request,
                  const Compiler& compiler, const Shortcut& shortcut);

/// Like build_plain(), but tries only once, and only if the precompiled header cannot change what
/// the files mean.
std::optional<Build> build_at_first_try(const std::filesystem::path& scratch,
                                        const BuildRequest& request, const Compiler& compiler,
                                        const Shortcut& shortcut);

/// Builds what build_plain() would keep of the files, with the request's sanitizers.
Build build_with_sanitizers(const std::filesystem::path& scratch, const BuildRequest& request,
                            const Compiler& compiler, const Shortcut& plain,
                            const Shortcut& sanitized);

}  // namespace grader
