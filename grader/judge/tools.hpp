#pragma once

#include <memory>
#include <mutex>

#include "grader/judge/judge.hpp"
#include "grader/judge/programs/program_judge.hpp"
#include "grader/judge/python/harness.hpp"
#include "grader/judge/python/interpreter.hpp"
#include "grader/toolchain/toolchain.hpp"
#include "grader/util/gate.hpp"

namespace grader {

/// The sandbox and the tools. Each tool is found when it is first needed, since a class that hands
/// in one language has no need of the other's. Usable from any thread.
class Tools {
 public:
  /// Throws InputError, now or when a tool is found, if a secret lies where programs may read.
  Tools(const Assignment& assignment, Judge::Options options);

  const Toolchain& toolchain();
  const python::Interpreter& interpreter();
  const python::Harness& python_harness();
  const programs::ProgramJudge& whole_programs() const { return whole_programs_; }

  bool explains_crashes() const { return options_.explain_crashes; }
  bool until_failure() const { return options_.until_failure; }
  const RunEnvironment& run_environment() const { return run_environment_; }
  Gate& gate() { return gate_; }

 private:
  const Assignment& assignment_;
  Judge::Options options_;
  sandbox::Sandbox sandbox_;
  TempDir scratch_;
  sandbox::TempDirCleaner cleaner_;
  RunEnvironment run_environment_;
  Gate gate_;
  programs::ProgramJudge whole_programs_;

  std::recursive_mutex mutex_;
  std::unique_ptr<Toolchain> toolchain_;
  std::unique_ptr<python::Interpreter> interpreter_;
  std::unique_ptr<python::Harness> python_harness_;
};

}  // namespace grader
