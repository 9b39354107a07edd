#pragma once

#include <optional>

#include "grader/sandbox/protocol.hpp"
#include "grader/sandbox/supervisor/launch.hpp"
#include "grader/sandbox/supervisor/watch.hpp"
#include "grader/util/descriptor.hpp"

namespace grader::sandbox {

/// A program and all that it starts, as its supervisor sees them. Destroying it kills them.
class Job {
 public:
  /// Throws Fault.
  explicit Job(const Plan& plan);
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;
  ~Job();

  pid_t program() const { return launched_.pid; }
  const Descriptor& gate() const { return launched_.gate; }
  bool is_running() const { return launched_.refusal == 0; }

  /// Keeps the limits until the program ends, a limit is passed, or the grader speaks or dies.
  /// Throws Fault if someone else tells the supervisor to quit.
  void watch();

  /// For a template between its jobs, which needs no watching. False if it has ended or passed a
  /// limit, and true once the grader speaks or dies.
  bool await_grader();

  void kill_and_reap();

  /// Kills what is left, and accounts for the whole.
  Report finish();

 private:
  bool program_has_ended();

  const Plan& plan_;
  Descriptor signals_;
  Launched launched_;
  Watch watch_;
  std::optional<int> status_;  ///< The program's, once it has been reaped.
  bool has_ended_ = false;
};

}  // namespace grader::sandbox
