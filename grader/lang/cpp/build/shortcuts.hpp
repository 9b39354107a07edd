#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "grader/lang/cpp/build/builder.hpp"
#include "grader/lang/cpp/build/costly_include.hpp"
#include "grader/lang/cpp/build/instances.hpp"
#include "grader/lang/cpp/build/prelude.hpp"
#include "grader/lang/cpp/build/trace_plan.hpp"
#include "grader/util/memo.hpp"

namespace grader {

/// Makes each precompiled header and set of instances when a build first needs it. Which ones a
/// build gets depends on that build alone, never on what is in the cache. Usable from any thread.
class Shortcuts {
 public:
  Shortcuts(const Compiler& compiler, const Cache& cache) : compiler_(compiler), cache_(cache) {}

  /// Builds in `scratch` with every shortcut that suits the request. See build_plain().
  Build build(const std::filesystem::path& scratch, const BuildRequest& request) const;

  Shortcut header_alone(const PrecompiledHeader::Extras& extras) const;

 private:
  Shortcut for_build(const BuildRequest& request) const;
  Shortcut precompiled_for(const BuildRequest& request) const;

  /// The files without a costly header that they include and seem not to use, if there is one.
  std::optional<std::vector<SourceFile>> without_unused_include(const BuildRequest& request) const;

  const Instances& common_instances() const;
  const Instances& instances(const InstanceList& list, const std::filesystem::path& header) const;

  const Compiler& compiler_;
  const Cache& cache_;
  Memo<PrecompiledHeader::Extras, PrecompiledHeader> headers_;
  Memo<std::string, CostlyInclude> includes_;
  Memo<std::string, Instances> instances_;                       ///< By their lists' keys.
  Memo<std::set<std::string>, std::vector<std::string>> flags_;  ///< By the rules' function names.
};

}  // namespace grader
