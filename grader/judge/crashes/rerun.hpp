#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "grader/judge/part_run.hpp"
#include "grader/judge/tools.hpp"

namespace grader::crashes {

/// What a rebuilt executable wrote to standard error before it stopped.
struct CrashLog {
  std::string standard_error;
  std::filesystem::path program;
  const std::vector<SourceFile>& files;
  bool is_same_step = true;  ///< As the one that failed, rather than one that it needs.
  std::shared_ptr<const TempDir> keeper;  ///< Of `program`, where nothing else is.
};

/// Runs one submission's failed steps again, built to say where they crash, and with room for
/// the overhead of that. Each exercise is built when it is first needed.
class Rerunner {
 public:
  /// With no `sanitizer_level`, what the harness calls gets line tables and no sanitizer.
  Rerunner(const RunContext& context, Tools& tools, std::optional<SanitizerLevel> sanitizer_level);

  /// Nothing if it cannot be built or passes a limit, so that another try would be a waste of time.
  std::optional<std::vector<CrashLog>> run(const Outcome& outcome, const PartOutcomes& all);

 private:
  std::optional<std::vector<CrashLog>> run_steps(const Outcome& outcome, const PartOutcomes& all);
  std::optional<std::vector<CrashLog>> run_trial(const Trial& trial, const Program& program);
  bool rebuild(const std::string& exercise);

  const RunContext& context_;
  Tools& tools_;
  RunEnvironment run_environment_;
  std::optional<SanitizerLevel> sanitizer_level_;
  Programs programs_;                    ///< The context's, each replaced in its turn.
  std::map<std::string, bool> rebuilt_;  ///< By exercise: whether that worked.
};

}  // namespace grader::crashes
