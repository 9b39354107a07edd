#pragma once

#include <compare>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "grader/assignment/assignment.hpp"
#include "grader/cache/cache.hpp"
#include "grader/lang/cpp/build/compiler.hpp"
#include "grader/syntax/cpp/tokens.hpp"

namespace grader {

inline constexpr std::string_view whole_library = "<bits/stdc++.h>";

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
  /// What the header holds besides harness/standard.hpp.
  struct Extras {
    std::string library;     ///< The result of costly_library().
    bool instances = false;  ///< The declarations of InstanceList::common().

    bool sanitized = false;  ///< Compiled for builds with sanitizers.

    // NOLINTNEXTLINE(readability-implicit-bool-conversion): in the body that the compiler writes
    auto operator<=>(const Extras&) const = default;
  };

  PrecompiledHeader(const Compiler& compiler, const Cache& cache, Extras extras);

  /// Returns false if the compiler rejected the instances.
  bool is_usable() const { return !names_.empty(); }

  /// The file to give to -include.
  std::filesystem::path file() const { return *files_ / "standard.hpp"; }

  /// Whether this header could change a file's meaning without causing an error.
  bool could_change(const SourceFile& file) const;

  /// Whether a file defines a function whose calls could go to one of this header's instead.
  bool could_overload(const SourceFile& file) const;

 private:
  Extras extras_;
  Cache::Entry files_;
  std::unordered_set<std::string> names_;  ///< Every identifier and macro in the header.
};

/// Preprocesses harness/standard.hpp followed by `directive`, and visits each token of the result,
/// with the macros' definitions. The tokens' text stays valid until this returns. Throws Fault.
void for_each_header_token(const Compiler& compiler, const std::filesystem::path& scratch,
                           const std::string& directive,
                           const std::function<void(const Token&)>& visit);

/// Among the standard headers that a file includes at its very top, returns the costliest that has
/// a precompiled header of its own, such as `<random>`, or else "". The file includes that header
/// anyway, so putting it in the prelude adds no new names.
std::string costly_library(const SourceFile& file);

}  // namespace grader
