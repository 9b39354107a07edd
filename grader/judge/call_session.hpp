#pragma once

#include <map>
#include <memory>
#include <string>

#include "grader/judge/evidence.hpp"
#include "grader/judge/program.hpp"
#include "grader/judge/remote.hpp"
#include "grader/judge/session.hpp"
#include "grader/judge/stand_ins.hpp"
#include "grader/steps/evaluator.hpp"

namespace grader {

/// Evaluates steps in the judge, and sends their calls to executables. A process starts when a step
/// first calls it. A step throws Misfit if it and the assignment's interface disagree.
class CallSession : public Session, private steps::Host {
 public:
  /// The processes that earlier sessions have finished with, by exercise.
  using Spares = std::map<std::string, std::shared_ptr<Connection>>;

  /// Without `stand_ins`, every call goes to the student's code. With `spares`, it restarts one of
  /// them where it can, and leaves its own processes there.
  CallSession(const Programs& programs, const RunEnvironment& run_environment, const Part& part,
              Evidence& evidence, StandIns* stand_ins, Spares* spares = nullptr);
  ~CallSession() override;

  Attempt replay(const Case& where, const Step& step) override;
  std::optional<Failure> destroy_objects(Order order) override;

  /// All that each exercise's process has written there in the last step.
  std::map<std::string, std::string> standard_errors();

 private:
  sandbox::Usage turn_usage() override;
  void describe(Attempt& attempt) override;
  Expectation expectation(const Case& where, const Step& step) const override;

  steps::Value call(const steps::Callee& callee, steps::Values args) override;
  Remote& remote_for(const steps::Callee& callee);
  Remote& start(const Program& program);
  void evaluate(const Case& where, const Step& step, Attempt& attempt);

  const Programs& programs_;
  const Part& part_;
  Evidence& evidence_;
  StandIns* stand_ins_;
  Spares* spares_;
  std::map<std::string, Remote> remotes_;
  steps::Evaluator evaluator_;
};

}  // namespace grader
