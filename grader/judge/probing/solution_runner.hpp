#pragma once

#include <memory>

#include "grader/inputs/space.hpp"
#include "grader/run/context.hpp"
#include "grader/run/session.hpp"

namespace grader::probing {

/// A solution to one part, in any language, that is given one step after another. Its process
/// starts with the first, and again after it is lost. Nothing that it does counts for a mark.
class SolutionRunner {
 public:
  /// `run_environment` is that of `tools` unless one is given.
  SolutionRunner(const inputs::Space& space, const Artifacts& artifacts, Tools& tools,
                 const RunEnvironment* run_environment = nullptr);
  SolutionRunner(const SolutionRunner&) = delete;
  SolutionRunner& operator=(const SolutionRunner&) = delete;

  Attempt run(const Step& step);

  const Part& part() const { return space_.part; }

  /// The next step gets a new process.
  void restart() { session_.reset(); }

  /// How many it has had.
  std::size_t processes() const { return processes_; }

 private:
  /// Gives the import that failed, if one did.
  std::optional<Attempt> start();

  const inputs::Space& space_;

  RunContext context_;
  Case imports_;

  std::unique_ptr<Session> session_;
  std::size_t processes_ = 0;
};

}  // namespace grader::probing
