#pragma once

#include <optional>
#include <vector>

#include "grader/lang/cpp/build/diagnostics.hpp"
#include "grader/lang/cpp/crashes/report.hpp"
#include "grader/outcome/outcome.hpp"

namespace grader::crashes {

/// A report, with each of its stacks reduced to the lines that are the student's.
struct LocatedReport {
  SanitizerReport report;
  std::vector<Location> stack;
  std::vector<Location> freed_by;
  const std::vector<SourceFile>& files;
  bool is_same_step = true;  ///< The rerun stopped at the step that failed, not at one it needs.
};

struct Explanation {
  Message message;
  bool is_the_crash;  ///< False for another invalid operation that came before the crash.

  /// Replaces the attempt's reason for stopping if this is the crash, and otherwise adds a hint.
  void add_to(Attempt& attempt) const;
};

/// Explains a failed attempt from its rerun. Nothing if the sanitizers' overhead may be the cause.
std::optional<Explanation> explain(const LocatedReport& located, const Attempt& attempt);

}  // namespace grader::crashes
