#pragma once

#include <memory>

#include "grader/inputs/space.hpp"
#include "grader/run/context.hpp"
#include "grader/run/session.hpp"

namespace grader::probing {

/// Runs steps one after another on a solution to one part, in any language. The process starts at
/// the first step, and starts again if it is lost. Nothing that runs here affects a mark.
class SolutionRunner {
 public:
  /// If `run_environment` is null, the environment of `tools` is used.
  SolutionRunner(const inputs::Space& space, const Artifacts& artifacts, Tools& tools,
                 const RunEnvironment* run_environment = nullptr);
  SolutionRunner(const SolutionRunner&) = delete;
  SolutionRunner& operator=(const SolutionRunner&) = delete;

  Attempt run(const Step& step);

  const Part& part() const { return space_.part; }

  /// The next step gets a new process.
  void restart() { session_.reset(); }

  /// How many processes have been started.
  std::size_t processes() const { return processes_; }

 private:
  /// Starts a session and runs the imports. Returns the attempt of the import that failed, if any.
  std::optional<Attempt> start();

  const inputs::Space& space_;
  RunContext context_;
  Case imports_;
  std::unique_ptr<Session> session_;
  std::size_t processes_ = 0;
};

}  // namespace grader::probing
