#pragma once

#include <map>
#include <string>

#include "grader/checks/calls/call_server.hpp"
#include "grader/checks/calls/remote.hpp"
#include "grader/run/evidence.hpp"
#include "grader/run/session.hpp"
#include "grader/run/stand_ins.hpp"
#include "grader/steps/evaluator.hpp"

namespace grader {

/// Evaluates steps in the judge, and sends their calls to executables. A process starts when a step
/// first calls it. A step that does not fit the assignment's interface throws Misfit.
class CallSession : public Session, private steps::Host {
 public:
  /// Without `stand_ins`, every call goes to the student's code. `evidence` is for judging rules.
  CallSession(const Artifacts& artifacts, const RunEnvironment& run_environment, const Part& part,
              StandIns* stand_ins = nullptr, Evidence* evidence = nullptr);

  Attempt replay(const Case& where, const Step& step) override;
  std::optional<Failure> destroy_objects(Order order) override;

  /// The full standard error of each exercise's process during the last step.
  std::map<std::string, std::string> standard_errors();

 protected:
  void describe(Attempt& attempt) override;

  /// The process of the part's exercise, or null if no step has called it.
  Remote* own_remote() {
    const auto found = remotes_.find(part_.exercise);
    return found == remotes_.end() ? nullptr : &found->second;
  }

 private:
  sandbox::Usage turn_usage() override;
  Expectation expectation(const Case& where, const Step& step) const override;

  steps::Value call(const steps::Callee& callee, steps::Values args) override;
  Remote& remote_for(const steps::Callee& callee);
  Remote& start(const CallServer& program);
  void evaluate(const Case& where, const Step& step, Attempt& attempt);

  const Artifacts& artifacts_;
  const Part& part_;
  Evidence unjudged_;
  Evidence& evidence_;
  StandIns* stand_ins_;
  std::map<std::string, Remote> remotes_;
  steps::Evaluator evaluator_;
};

}  // namespace grader
