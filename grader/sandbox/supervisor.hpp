#pragma once

#include <sys/types.h>

#include <array>
#include <functional>
#include <optional>

#include "grader/sandbox/protocol.hpp"
#include "grader/sandbox/spawn.hpp"
#include "grader/util/descriptor.hpp"

namespace grader::sandbox {

/// The grader's handle on one supervisor and its job. Destroying the handle ends both.
class Supervisor {
 public:
  /// The program's descriptors 0 to 4. Those that are not set read as empty.
  using Ends = std::array<Descriptor, control_descriptor>;

  /// Returns once the program has started or has proved unrunnable. Throws Fault.
  Supervisor(const Plan& plan, Ends ends);

  /// The same for a job forked from `host`'s template. Destroying this leaves the template running.
  Supervisor(const Supervisor& host, Ends ends);
  Supervisor(const Supervisor&) = delete;
  Supervisor& operator=(const Supervisor&) = delete;
  ~Supervisor();

  pid_t program() const { return program_; }

  /// A descriptor that becomes readable when await_end() would not block.
  int socket() const { return socket_.get(); }

  /// Waits until every process of the job has gone. Throws Fault if the supervisor failed.
  void await_end();

  /// Kills the job unless it has already ended, and waits as await_end() does.
  void stop();

  /// The supervisor's last report, once await_end() or stop() has returned.
  const std::optional<Report>& end() const { return end_; }

  // These describe the whole job, so far.
  Duration cpu() const;
  Bytes peak_memory() const;
  bool is_asleep() const;

 private:
  void connect(Ends ends, const std::function<void(const DescriptorTable&)>& hand_over);
  void await_report();

  bool may_fork_;
  Descriptor socket_;
  pid_t pid_ = 0;
  pid_t parent_ = 0;  ///< The program's parent: the supervisor, or a template.
  pid_t program_ = 0;
  Bytes least_mapped_;
  std::optional<Report> end_;
  // The highest readings so far, since a process that is being reaped is briefly not counted.
  mutable Duration cpu_{};
  mutable Bytes peak_memory_;
};

}  // namespace grader::sandbox
