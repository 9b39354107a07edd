#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "grader/assignment/assignment.hpp"
#include "grader/cache/cache.hpp"
#include "grader/lang/cpp/build/compiler.hpp"

namespace grader {

/// C++ code that instantiates templates in advance. Instantiating the library's templates takes
/// most of a plain build's time, and gives the same result for every student.
struct InstanceList {
  std::string declarations;  ///< These keep the compiler from instantiating anything listed.
  std::string definitions;
  std::vector<SourceFile> given;  ///< The headers that the definitions include.

  /// A hash of the three fields.
  std::string key() const;

  /// The instances of strings and of the commonest vectors. They go in the precompiled header.
  static const InstanceList& common();

  /// The instances of the other containers in an exercise's interface. Empty if there are none.
  static InstanceList of(const Exercise& exercise);

  /// The instances of the given generators in an exercise's interface, and the binding's units for
  /// the given classes. The declarations must be included after the given headers.
  static InstanceList of_given(const Exercise& exercise, const std::vector<SourceFile>& given);
};

/// A list's definitions, compiled once for each compiler and kept in the cache.
class Instances {
 public:
  /// `header` is included before the definitions. `objects` are linked with them.
  Instances(const Compiler& compiler, const Cache& cache, const InstanceList& list,
            const std::filesystem::path& header, const std::vector<std::filesystem::path>& objects);

  /// Returns false if this compiler's library lacks something in the list, or if the given headers
  /// cannot be included in two objects of one program.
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
