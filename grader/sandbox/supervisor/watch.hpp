#pragma once

#include <sys/resource.h>

#include <functional>
#include <optional>

#include "grader/sandbox/proc.hpp"
#include "grader/sandbox/protocol.hpp"
#include "grader/util/descriptor.hpp"

namespace grader::sandbox {

/// Enforces, for one job, the limits that protect the machine.
class Watch {
 public:
  /// The job is the descendants of `parent`. See memory_of() for `least_mapped`.
  Watch(const Plan& plan, const Descriptor& gate, pid_t parent, Bytes least_mapped = {})
      : plan_(plan), gate_(gate), parent_(parent), least_mapped_(least_mapped) {}

  /// Watches the job until a limit is exceeded, or `grader` is readable or closed, or `events` is
  /// readable and `has_ended` returns true.
  void keep(int grader, int events, const std::function<bool()>& has_ended);

  bool is_breached() const { return breach_.has_value(); }

  /// Returns the final report of a job that has ended, given its program's wait status.
  Report account(int status, const rusage& usage);

 private:
  void inspect(const std::vector<Member>& members);

  const Plan& plan_;
  const Descriptor& gate_;
  pid_t parent_;
  Bytes least_mapped_;
  std::optional<Ending::Reason> breach_;
  Memory peaks_;
};

}  // namespace grader::sandbox
