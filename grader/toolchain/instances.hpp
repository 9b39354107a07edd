#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "grader/assignment/assignment.hpp"
#include "grader/toolchain/cache.hpp"
#include "grader/toolchain/compiler.hpp"

namespace grader {

/// Templates to instantiate in advance, as C++. Instantiating the library's is most of a plain
/// build, and comes out the same for every student.
struct InstanceList {
  std::string declarations;  ///< They keep the compiler from instantiating anything listed.
  std::string definitions;

  /// Those of strings and of the commonest vectors. They go in the precompiled header.
  static const InstanceList& common();

  /// Those of the other containers in an exercise's interface. Empty if there are none.
  static InstanceList of(const Exercise& exercise);
};

/// A list's definitions, compiled once for each compiler and kept in the cache.
class Instances {
 public:
  /// `header` is what both halves of the list are read after.
  Instances(const Compiler& compiler, const Cache& cache, const InstanceList& list,
            const std::filesystem::path& header);

  /// False if this compiler's library does not have what the list names.
  bool is_usable() const { return !functions_.empty(); }

  /// Whether one of those functions, as rules name them, may be here. No call to it could be seen.
  bool may_hide(const std::set<std::string>& functions) const;

  std::filesystem::path declarations() const { return *files_ / "instances.hpp"; }
  std::filesystem::path object() const { return *files_ / "instances.o"; }

 private:
  Cache::Entry files_;
  std::set<std::string, std::less<>> functions_;  ///< Without their scopes.
};

}  // namespace grader
