#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "grader/lang/cpp/build/builder.hpp"
#include "grader/run/context.hpp"
#include "grader/run/runnable.hpp"

namespace grader::crashes {

/// Whether the step ended its process in the first run, so that later steps ran without it.
bool was_lost(const Step& step, const PartOutcomes& all);

/// Reruns one submission's failed steps in a build that reports where they crash, with limits
/// raised for that build's overhead. Each exercise is rebuilt when it is first needed.
class Rerunner {
 public:
  Rerunner(const RunContext& context, BuildVariant variant);

  /// Returns nothing if the rebuild fails or the run exceeds a limit, when retrying is pointless.
  std::optional<std::vector<CrashLog>> run(const Outcome& outcome, const PartOutcomes& all);

 private:
  bool rebuild(const std::string& exercise);

  const RunContext& context_;
  RunEnvironment run_environment_;
  BuildVariant variant_;
  Artifacts artifacts_;                  ///< The context's, replaced as they are rebuilt.
  std::map<std::string, bool> rebuilt_;  ///< By exercise: whether the rebuild worked.
};

}  // namespace grader::crashes
