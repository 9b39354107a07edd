#pragma once

#include <filesystem>
#include <set>
#include <string>

#include "grader/assignment/assignment.hpp"
#include "grader/cache/cache.hpp"
#include "grader/lang/cpp/build/compiler.hpp"

namespace grader {

/// C++ code that instantiates templates in advance. Instantiating the library's templates takes
/// most of a plain build's time, and gives the same result for every student.
struct InstanceList {
  std::string declarations;  ///< These keep the compiler from instantiating anything listed.
  std::string definitions;

  /// A hash of the two fields.
  std::string key() const;

  /// The instances of strings and of the commonest vectors. They go in the precompiled header.
  static const InstanceList& common();

  /// The instances of the other containers in an exercise's interface. Empty if there are none.
  static InstanceList of(const Exercise& exercise);
};

/// A list's definitions, compiled once for each compiler and kept in the cache.
class Instances {
 public:
  /// `header` is included before the definitions.
  Instances(const Compiler& compiler, const Cache& cache, const InstanceList& list,
            const std::filesystem::path& header);

  /// Returns false if this compiler's library lacks something in the list.
  bool is_usable() const { return !functions_.empty(); }

  /// Whether a function that a rule names may be in this object, where its calls cannot be traced.
  bool may_hide(const std::set<std::string>& functions) const;

  std::filesystem::path declarations() const { return *files_ / "instances.hpp"; }
  std::filesystem::path object() const { return *files_ / "instances.o"; }

 private:
  Cache::Entry files_;
  std::set<std::string> functions_;  ///< Without their scopes.
};

}  // namespace grader
