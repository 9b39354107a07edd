#include "grader/judge/probing/solution_runner.hpp"

#include "grader/inputs/imports.hpp"
#include "grader/judge/call_session.hpp"

namespace grader::probing {

SolutionRunner::SolutionRunner(const inputs::Space& space, const Programs& programs, Tools& tools,
                               const RunEnvironment* run_environment)
    : space_(space),
      tools_(tools),
      context_{space.assignment, programs,
               run_environment != nullptr ? *run_environment : tools.run_environment(),
               tools.gate()} {}

std::optional<Attempt> SolutionRunner::start() {
  session_.reset();
  ++processes_;
  if (context_.programs.at(space_.exercise.name).origin != Program::Origin::python) {
    session_ = std::make_unique<CallSession>(context_.programs, context_.run_environment,
                                             space_.part, ignored_, nullptr);
    return std::nullopt;
  }
  if (!plan_) {
    imports_ = inputs::imports_of(space_);
    python::request::Setup setup{.parts = {&space_.part}, .libraries = space_.exercise.libraries};
    for (const SourceFile& source : python_sources(context_.programs)) {
      setup.files.push_back(source.name);
    }
    plan_.emplace(python::Plan{context_, tools_.python_harness(), std::move(setup),
                               [this](const Step&) { return python::Client{&space_.part}; },
                               nullptr, set_aside_});
  }
  session_ = std::make_unique<python::PythonSession>(*plan_);
  for (const Step& step : imports_.steps) {
    if (Attempt attempt = session_->run(imports_, step).attempt; attempt.stopped) {
      session_.reset();
      return attempt;
    }
  }
  return std::nullopt;
}

Attempt SolutionRunner::run(const Step& step) {
  const auto lock = context_.gate.together();
  if (!session_ || !session_->is_sound()) {
    if (auto failure = start()) {
      return *std::move(failure);
    }
  }
  return session_->run(imports_, step).attempt;
}

}  // namespace grader::probing
