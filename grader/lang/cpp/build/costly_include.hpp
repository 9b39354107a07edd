#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "grader/assignment/assignment.hpp"
#include "grader/cache/cache.hpp"
#include "grader/lang/cpp/build/compiler.hpp"

namespace grader {

/// A header such as `<bits/stdc++.h>`, which many files include and do not use. Even precompiled,
/// it makes a build several times slower, since GCC instantiates its templates again in every
/// build.
class CostlyInclude {
 public:
  /// `library` is the result of costly_library().
  CostlyInclude(const Compiler& compiler, const Cache& cache, std::string library);

  /// The files without the directive that includes the header, with their line numbers kept.
  /// Nothing if the files or `other_code` spell any name that the header adds to
  /// harness/standard.hpp.
  std::optional<std::vector<SourceFile>> removed_from(
      std::vector<SourceFile> files, const std::vector<std::string>& other_code) const;

 private:
  bool is_used_by(std::string_view code) const;

  std::string library_;
  std::set<std::string, std::less<>> names_;
};

}  // namespace grader
