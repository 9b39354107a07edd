#pragma once

#include "grader/outcome/outcome.hpp"
#include "grader/run/environment.hpp"
#include "grader/run/expectation.hpp"

namespace grader {

/// The live state of some steps: their variables, and the processes that hold the student's code.
class Session {
 public:
  struct Result {
    Attempt attempt;
    bool is_doubtful = false;  ///< A busy machine could be why the step was stopped.
  };

  explicit Session(const RunEnvironment& run_environment);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  virtual ~Session() = default;

  /// Runs a step, with a full allowance of time, and compares its output.
  Result run(const Case& where, const Step& step);

  /// Like run(), for a step that already met the time limit once. Running slightly over is allowed.
  virtual Attempt replay(const Case& where, const Step& step) = 0;

  enum class Order { newest_first, oldest_first };

  /// Destroys the objects that the steps created. Returns the failure that this causes, if any.
  virtual std::optional<Failure> destroy_objects(Order /*order*/) { return std::nullopt; }

  /// Returns false once a process has been lost, along with the objects in it.
  bool is_sound() const { return is_sound_; }

 protected:
  static constexpr std::size_t max_shown_bytes = 8000;
  static constexpr std::size_t max_error_bytes = 1000;

  const RunEnvironment& run_environment() const { return run_environment_; }
  const sandbox::Limits& turn_limits() const { return turn_limits_; }
  void lose() { is_sound_ = false; }

  /// Whether the student's code has been seen to compute in single precision.
  bool uses_float() const { return uses_float_; }
  void note_float() { uses_float_ = true; }

 private:
  /// The usage of the process that used the most CPU time in the last step.
  virtual sandbox::Usage turn_usage() = 0;

  /// Adds what a person needs in order to understand a failure.
  virtual void describe(Attempt& attempt) = 0;

  virtual Expectation expectation(const Case& where, const Step& step) const = 0;

  /// Checks whether an answer that is wrong only in a last digit is a rounding tie: see ties.hpp.
  void reconsider_tie(const Case& where, const Step& step, Attempt& attempt);

  const RunEnvironment& run_environment_;
  sandbox::Limits turn_limits_;
  bool is_sound_ = true;
  bool uses_float_ = false;
};

}  // namespace grader
