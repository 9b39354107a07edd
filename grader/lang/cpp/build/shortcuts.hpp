#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "grader/lang/cpp/build/instances.hpp"
#include "grader/lang/cpp/build/prelude.hpp"
#include "grader/lang/cpp/build/trace_plan.hpp"
#include "grader/util/memo.hpp"

namespace grader {

/// What was compiled in advance that one build may use.
struct Shortcut {
  const PrecompiledHeader* header = nullptr;
  std::vector<std::filesystem::path> includes;  ///< In order: the header's file, and what follows.
  std::vector<std::filesystem::path> objects;
  std::vector<std::string> flags;  ///< They spare what no rule names from being traced.

  /// InstanceList::of_given(), if there are such. Only for files that leave the given headers
  /// alone.
  const Instances* given = nullptr;
};

/// Makes each precompiled header and set of instances when a build first needs it. Which ones a
/// build gets depends on that build alone, never on what is in the cache. Usable from any thread.
class Shortcuts {
 public:
  Shortcuts(const Compiler& compiler, const Cache& cache) : compiler_(compiler), cache_(cache) {}

  /// The first of `files` is the student's main one.
  Shortcut for_build(const Exercise& exercise, const std::vector<SourceFile>& given,
                     const RuleNeeds& needs, const std::vector<SourceFile>& files) const;
  Shortcut for_sanitized_build() const;

 private:
  Shortcut with_instances(const PrecompiledHeader::Extras& extras, const Exercise& exercise,
                          const std::vector<SourceFile>& given, const RuleNeeds& needs) const;
  const Instances& common_instances() const;
  Shortcut header_alone(const PrecompiledHeader::Extras& extras) const;
  const Instances& instances(const InstanceList& list, const std::filesystem::path& header,
                             const std::vector<std::filesystem::path>& objects = {}) const;

  const Compiler& compiler_;
  const Cache& cache_;
  Memo<PrecompiledHeader::Extras, PrecompiledHeader> headers_;
  Memo<std::string, Instances> instances_;                       ///< By their lists' keys.
  Memo<std::set<std::string>, std::vector<std::string>> flags_;  ///< By the functions named.
};

}  // namespace grader
