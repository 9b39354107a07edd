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

  /// Enforces the limits until the program ends, a limit is exceeded, or the grader sends a message
  /// or dies. Throws Fault if the supervisor gets SIGTERM or SIGINT.
  void watch();

  /// Waits between a template's jobs, when no limit needs checking. Returns true once the grader
  /// sends a message or dies, and false if the template has ended or exceeded a limit.
  bool await_grader();

  void kill_and_reap();

  /// Kills what is left of the job, and returns the final report.
  Report finish();

 private:
  bool program_has_ended();

  const Plan& plan_;
  Descriptor signals_;
  Launched launched_;
  Watch watch_;
  std::optional<int> status_;  ///< The program's wait status, once it has been reaped.
  bool has_ended_ = false;
};

}  // namespace grader::sandbox
