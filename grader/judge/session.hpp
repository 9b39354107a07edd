#pragma once

#include <map>
#include <string>

#include "grader/judge/evidence.hpp"
#include "grader/judge/program.hpp"
#include "grader/judge/remote.hpp"
#include "grader/judge/stand_ins.hpp"
#include "grader/steps/evaluator.hpp"

namespace grader {

/// The live state of a case: the steps' variables, and the processes that hold their objects.
/// A process starts when a step first calls it.
class Session : private steps::Host {
 public:
  /// Without `stand_ins`, every call goes to the student's code.
  Session(const Programs& programs, const Venue& venue, const Part& part, Evidence& evidence,
          StandIns* stand_ins);

  struct Result {
    Attempt attempt;
    bool is_doubtful = false;  ///< A busy machine could be why it was stopped.
  };

  /// Runs a step and compares what it prints. It is only killed at one and a half times the
  /// limit, of CPU time or of waiting, to tell a near miss from a hang. Throws Misfit if the step
  /// and the assignment's interface disagree.
  Result run(const Step& step);

  /// The same for a step that has kept the limit once already, so a near miss is no failure.
  Attempt replay(const Step& step);

  /// False once a process has been lost, and the objects in it.
  bool is_sound() const { return is_sound_; }

 private:
  steps::Value call(const steps::Callee& callee, steps::Values args) override;
  Remote& remote_for(const steps::Callee& callee);
  void evaluate(const Step& step, Attempt& attempt);
  void describe(Attempt& attempt);

  const Programs& programs_;
  const Venue& venue_;
  const Part& part_;
  Evidence& evidence_;
  StandIns* stand_ins_;
  sandbox::Limits limits_{};
  std::map<std::string, Remote> remotes_;
  steps::Evaluator evaluator_;
  bool is_sound_ = true;
};

}  // namespace grader
