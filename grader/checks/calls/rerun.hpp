#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "grader/lang/cpp/build/sanitizers.hpp"
#include "grader/run/context.hpp"
#include "grader/run/runnable.hpp"

namespace grader::crashes {

/// Runs one submission's failed steps again, built to say where they crash, and with room for
/// the overhead of that. Each exercise is built when it is first needed.
class Rerunner {
 public:
  /// With no `sanitizer_level`, what the harness calls gets line tables and no sanitizer.
  Rerunner(const RunContext& context, std::optional<SanitizerLevel> sanitizer_level);

  /// Nothing if it cannot be built or passes a limit, so that another try would be a waste of time.
  std::optional<std::vector<CrashLog>> run(const Outcome& outcome, const PartOutcomes& all);

 private:
  bool rebuild(const std::string& exercise);

  const RunContext& context_;

  RunEnvironment run_environment_;
  std::optional<SanitizerLevel> sanitizer_level_;
  Artifacts artifacts_;                  ///< The context's, each replaced in its turn.
  std::map<std::string, bool> rebuilt_;  ///< By exercise: whether that worked.
};

}  // namespace grader::crashes
