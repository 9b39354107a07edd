#include "grader/judge/probing/respondent.hpp"

#include "grader/inputs/imports.hpp"
#include "grader/judge/call_session.hpp"

namespace grader::probing {

Respondent::Respondent(const inputs::Space& space, const Programs& programs, Workshop& workshop,
                       const Venue* venue)
    : space_(space),
      workshop_(workshop),
      hearing_{space.assignment, programs, venue != nullptr ? *venue : workshop.venue(),
               workshop.gate()} {}

std::optional<Attempt> Respondent::start() {
  session_.reset();
  ++processes_;
  if (hearing_.programs.at(space_.exercise.name).origin != Program::Origin::python) {
    session_ = std::make_unique<CallSession>(hearing_.programs, hearing_.venue, space_.part,
                                             ignored_, nullptr);
    return std::nullopt;
  }
  if (!plan_) {
    imports_ = inputs::imports_of(space_);
    python::request::Setup setup{.parts = {&space_.part}, .libraries = space_.exercise.libraries};
    for (const SourceFile& source : python_sources(hearing_.programs)) {
      setup.files.push_back(source.name);
    }
    plan_.emplace(python::Plan{hearing_, workshop_.python_harness(), std::move(setup),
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

Attempt Respondent::run(const Step& step) {
  const auto lock = hearing_.gate.together();
  if (!session_ || !session_->is_sound()) {
    if (auto failure = start()) {
      return *std::move(failure);
    }
  }
  return session_->run(imports_, step).attempt;
}

}  // namespace grader::probing
