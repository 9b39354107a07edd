#include "grader/sandbox/supervisor.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>
#include <utility>

#include "grader/sandbox/checked.hpp"
#include "grader/sandbox/proc.hpp"
#include "grader/sandbox/spawn.hpp"
#include "grader/util/files.hpp"

namespace grader::sandbox {

Supervisor::Supervisor(const Plan& plan, Ends ends) : may_fork_(plan.settings.may_fork) {
  connect(std::move(ends), [&](const DescriptorTable& table) {
    send_message(socket(), plan.settings);
    pid_ =
        spawn(resource("supervisor"), to_arguments(plan), table, !plan.settings.guards.clean_start);
    parent_ = pid_;
  });
  await_report();
}

Supervisor::Supervisor(const Supervisor& host, Ends ends)
    : may_fork_(host.may_fork_), pid_(host.pid_), parent_(host.program_) {
  connect(std::move(ends), [&](const DescriptorTable& table) {
    if (!ForkRequest{.descriptors = table}.send(host.socket())) {
      fail_to("reach its fork server");
    }
  });
  await_report();
}

/// Closes the grader's copies of the far ends, so that the supervisor's death can be noticed.
void Supervisor::connect(Ends ends, const std::function<void(const DescriptorTable&)>& hand_over) {
  std::array<int, 2> pair{};
  checked(::socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, pair.data()), "make a socket");
  socket_ = Descriptor(pair[0]);
  const Descriptor far_end(pair[1]);
  const Descriptor empty(checked(::open("/dev/null", O_RDONLY | O_CLOEXEC), "open /dev/null"));
  DescriptorTable table{};
  std::ranges::transform(ends, table.begin(),
                         [&](const Descriptor& end) { return (end ? end : empty).get(); });
  table[control_descriptor] = far_end.get();
  hand_over(table);
}

Supervisor::~Supervisor() {
  try {
    stop();
  } catch (const Fault&) {
    // The job's result is no longer needed, and await_report() has already cleaned up.
  }
}

void Supervisor::await_end() {
  if (!end_) {
    await_report();
  }
}

void Supervisor::stop() {
  if (!end_) {
    send_message(socket(), '.');
    await_report();
  }
}

void Supervisor::await_report() {
  // A SIGSTOP sent to the grader's process group can stop the supervisor just as it leaves the
  // group. The group's SIGCONT then misses it, so we send our own.
  pollfd report_due{.fd = socket(), .events = POLLIN};
  while (::poll(&report_due, 1, 100) <= 0) {
    ::kill(pid_, SIGCONT);
  }
  const auto report = receive_message<Report>(socket());
  if (report && report->kind == Report::Kind::started) {
    program_ = report->program;
    least_mapped_ = report->least_mapped;
    return;
  }
  if (!report && program_ > 0) {
    ::kill(-program_, SIGKILL);
  }
  while (parent_ == pid_ && ::waitpid(pid_, nullptr, 0) < 0 && errno == EINTR) {
  }
  end_ = report.value_or(Report{.ending = {Ending::Reason::signalled, SIGKILL}});
  if (!report) {
    throw Fault("the sandbox's supervisor was killed");
  }
  if (report->kind == Report::Kind::failed) {
    throw Fault(report->failure.data());
  }
}

Duration Supervisor::cpu() const {
  Duration total{};
  if (end_) {
    total = end_->cpu;
  } else if (!may_fork_) {
    const auto own = own_cpu(program_);
    total = own ? *own : reaped_cpu(parent_);
  } else {
    // Parents first, so a child that is reaped meanwhile is missed and not counted twice.
    const auto members = descendants_of(parent_);
    total = reaped_cpu(parent_);
    for (const Member& member : members) {
      total += reaped_cpu(member.pid);
      total += own_cpu(member.pid).value_or(Duration{});
    }
  }
  return cpu_ = std::max(cpu_, total);
}

Bytes Supervisor::peak_memory() const {
  std::size_t peak = 0;
  if (end_) {
    peak = end_->peak_resident.count;
  } else if (!may_fork_) {
    const Member program{.folder = "/proc/" + std::to_string(program_)};
    peak = memory_of({program}, least_mapped_).peak_resident;
  }
  if (peak == 0 && !end_) {
    peak = memory_of(descendants_of(parent_), least_mapped_).peak_resident;
  }
  return peak_memory_ = {std::max(peak_memory_.count, peak)};
}

bool Supervisor::is_asleep() const {
  const auto members = descendants_of(parent_);
  return std::ranges::any_of(members, &Member::alive) &&
         std::ranges::none_of(members, &Member::busy);
}

}  // namespace grader::sandbox
