#pragma once

#include <functional>
#include <string>

#include "grader/run/ending.hpp"
#include "grader/run/environment.hpp"
#include "grader/util/files.hpp"

namespace grader {

/// A student's process that answers requests, one line at a time. If the process ends or sends an
/// invalid reply, a Failure is thrown.
class Connection {
 public:
  /// `prepare` adds files to the working folder, and returns the command to start there.
  Connection(const RunEnvironment& run_environment, const sandbox::Limits& limits,
             const std::function<sandbox::Command(const fs::path&)>& prepare);
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  virtual ~Connection() = default;

  void begin_step(const sandbox::Limits& limits);
  std::string receive_line();

  sandbox::Process& process() { return process_; }

  /// What the process has written to standard error in this step.
  const std::string& standard_error();

  /// The failure for a line that is well formed but out of place.
  static Failure confusion(const std::string& cause);

 protected:
  void forget_standard_error() { standard_error_.clear(); }

 private:
  Failure explain_ending();

  // These turn the way the process ended into a failure. The defaults suit an interpreter.
  virtual Failure explain_exit(int code);
  virtual Failure explain_signal(int signal) { return signalled(signal, false); }
  virtual Failure explain_unrunnable(int error) { return unrunnable(command_.program, error); }

  const RunEnvironment& run_environment_;
  TempDir scratch_;
  sandbox::Command command_;
  sandbox::Process process_;
  std::string standard_error_;
};

}  // namespace grader
