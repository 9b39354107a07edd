#pragma once

#include <optional>

#include "grader/sandbox/census.hpp"
#include "grader/sandbox/protocol.hpp"
#include "grader/sandbox/warden/launch.hpp"
#include "grader/util/descriptor.hpp"

namespace grader::sandbox {

/// A program and all that it starts, as its warden sees them. Destroying it kills them.
class Job {
 public:
  /// Throws Fault.
  explicit Job(const Plan& plan);
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;
  ~Job();

  pid_t program() const { return launched_.pid; }
  bool is_running() const { return launched_.refusal == 0; }

  /// Keeps the limits until the program ends, a limit is passed, or the grader speaks or dies.
  /// Throws Fault if someone else tells the warden to quit.
  void watch();

  /// Kills what is left, and accounts for the whole.
  Report finish();

 private:
  bool program_has_ended();
  void inspect();
  void kill_and_reap();

  const Plan& plan_;
  Descriptor signals_;
  Launched launched_;
  std::optional<int> status_;  ///< The program's, once it has been reaped.
  std::optional<Ending::Cause> breach_;
  Memory peaks_;
};

}  // namespace grader::sandbox
