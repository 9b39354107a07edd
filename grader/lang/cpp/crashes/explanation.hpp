#pragma once

#include <optional>
#include <vector>

#include "grader/lang/cpp/build/diagnostics.hpp"
#include "grader/lang/cpp/crashes/report.hpp"
#include "grader/outcome/outcome.hpp"

namespace grader::crashes {

/// A report, with each of its stacks reduced to the lines that are the student's.
struct Scene {
  SanitizerReport report;
  std::vector<Location> stack;
  std::vector<Location> freed_by;
  const std::vector<SourceFile>& files;
  bool is_same_step = true;  ///< As the one that failed, rather than one that it needs.
};

struct Explanation {
  Message message;
  bool is_the_crash;  ///< As opposed to another invalid operation, which came before it.

  /// In place of the vaguer reason why it stopped, or else as a hint.
  void add_to(Attempt& attempt) const;
};

/// What a scene shows of a failed attempt. Nothing if the sanitizers' own overhead may be the
/// cause.
std::optional<Explanation> explain(const Scene& scene, const Attempt& attempt);

}  // namespace grader::crashes
