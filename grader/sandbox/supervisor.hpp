#pragma once

#include <sys/types.h>

#include <array>
#include <functional>
#include <optional>

#include "grader/sandbox/protocol.hpp"
#include "grader/sandbox/spawn.hpp"
#include "grader/util/descriptor.hpp"

namespace grader::sandbox {

/// The grader's hold on one supervisor, and through it on one job. Destroying it ends both.
class Supervisor {
 public:
  /// The program's descriptors 0 to 4. Those that are not set read as empty.
  using Ends = std::array<Descriptor, control_descriptor>;

  /// Returns once the program has started or has proved unrunnable. Throws Fault.
  Supervisor(const Plan& plan, Ends ends);

  /// The same for a fork of `host`'s program, which is a template. Destroying it leaves that be.
  Supervisor(const Supervisor& host, Ends ends);
  Supervisor(const Supervisor&) = delete;
  Supervisor& operator=(const Supervisor&) = delete;
  ~Supervisor();

  pid_t program() const { return program_; }

  /// Becomes readable when await_end() would not wait.
  int socket() const { return socket_.get(); }

  /// Waits until all of the job has gone. Throws Fault if the supervisor failed.
  void await_end();

  /// Kills the job, unless it has ended, and waits likewise.
  void stop();

  /// The supervisor's last report, once either of those has returned.
  const std::optional<Report>& end() const { return end_; }

  // These describe the whole job, so far.
  Duration cpu() const;
  Bytes peak_memory() const;
  bool is_asleep() const;

  /// The most address space that any of its living processes has had.
  Bytes peak_reserved() const;

 private:
  void connect(Ends ends, const std::function<void(const DescriptorTable&)>& hand_over);
  void await_report();

  bool may_fork_;
  Descriptor socket_;
  pid_t pid_ = 0;
  pid_t parent_ = 0;  ///< The program's: the supervisor, or a template.
  pid_t program_ = 0;
  Bytes least_mapped_;
  std::optional<Report> end_;
  // The highest readings yet. A process that is being reaped shows in none for a moment.
  mutable Duration cpu_{};
  mutable Bytes peak_memory_;
};

}  // namespace grader::sandbox
