#pragma once

#include <map>
#include <optional>
#include <vector>

#include "grader/outcome/points.hpp"
#include "grader/tools/repair/screen.hpp"

namespace grader::repair {

struct Repaired {
  std::vector<SourceFile> files;
  int edits = 0;
};

/// Looks for one edit, and then for two, after which the part passes every check and keeps its
/// rules, agrees with the reference on new inputs, and leaves each part in `shares` no worse off.
/// The same code and tests always give the same result.
std::optional<Repaired> find_repair(const StudentPart& subject,
                                    const std::map<std::string, Fraction>& shares);

}  // namespace grader::repair
