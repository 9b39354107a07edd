#include "grader/judge/probing/solution_runner.hpp"

#include "grader/inputs/script.hpp"
#include "grader/run/check_kind.hpp"

namespace grader::probing {

SolutionRunner::SolutionRunner(const inputs::Space& space, const Artifacts& artifacts, Tools& tools,
                               const RunEnvironment* run_environment)
    : space_(space),
      context_{tools, artifacts,
               run_environment != nullptr ? *run_environment : tools.run_environment()} {
  if (const auto language = context_.artifact_of(space.part).language;
      language && (*language)->runs_doctests) {
    imports_ = inputs::imports_of(space);
  }
}

std::optional<Attempt> SolutionRunner::start() {
  session_.reset();
  ++processes_;
  session_ = context_.artifact_of(space_.part).kind->open(context_, space_.part);
  for (const Step& step : imports_.steps) {
    if (Attempt attempt = session_->run(imports_, step).attempt; attempt.stopped) {
      session_.reset();
      return attempt;
    }
  }
  return std::nullopt;
}

Attempt SolutionRunner::run(const Step& step) {
  const auto lock = context_.tools.gate().together();
  if (!session_ || !session_->is_sound()) {
    if (auto failure = start()) {
      return *std::move(failure);
    }
  }
  return session_->run(imports_, step).attempt;
}

}  // namespace grader::probing
