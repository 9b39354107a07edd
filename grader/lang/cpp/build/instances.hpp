#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "grader/assignment/assignment.hpp"
#include "grader/cache/cache.hpp"
#include "grader/lang/cpp/build/compiler.hpp"

namespace grader {

/// Templates to instantiate in advance, as C++. Instantiating the library's is most of a plain
/// build, and comes out the same for every student.
struct InstanceList {
  std::string declarations;  ///< They keep the compiler from instantiating anything listed.
  std::string definitions;
  std::vector<SourceFile> given;  ///< The headers that the definitions include.

  /// A hash of all three.
  std::string key() const;

  /// Those of strings and of the commonest vectors. They go in the precompiled header.
  static const InstanceList& common();

  /// Those of the other containers in an exercise's interface. Empty if there are none.
  static InstanceList of(const Exercise& exercise);

  /// Those of the given generators in an exercise's interface, and the units of its binding that
  /// serve the given classes. The declarations must follow the given headers.
  static InstanceList of_given(const Exercise& exercise, const std::vector<SourceFile>& given);
};

/// A list's definitions, compiled once for each compiler and kept in the cache.
class Instances {
 public:
  /// `header` is what the definitions are read after, and `objects` what they are linked with.
  Instances(const Compiler& compiler, const Cache& cache, const InstanceList& list,
            const std::filesystem::path& header, const std::vector<std::filesystem::path>& objects);

  /// False if this compiler's library does not have what the list names, or if the given headers
  /// cannot be part of two objects of one program.
  bool is_usable() const { return !functions_.empty(); }

  /// Whether one of those functions, as rules name them, may be here. No call to it could be seen.
  bool may_hide(const std::set<std::string>& functions) const;

  std::filesystem::path declarations() const { return *files_ / "instances.hpp"; }
  std::filesystem::path object() const { return *files_ / "instances.o"; }

 private:
  Cache::Entry files_;
  std::set<std::string> functions_;  ///< Without their scopes.
};

}  // namespace grader
