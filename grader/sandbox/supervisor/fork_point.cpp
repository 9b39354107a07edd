// The library that a template loads. See ../fork_server.hpp.
//
// The template stays in one loop here, which neither allocates nor returns. So every child starts
// with the same memory, however many came before it, and finds no trace of an earlier child.

#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstring>

#include "grader/sandbox/protocol.hpp"
#include "grader/sandbox/supervisor/fork_protocol.hpp"

namespace grader::sandbox {
namespace {

void tell(const ChildEvent& event) {
  send_message(orders_descriptor, event);
}

void close_all(const ForkOrder& order) {
  std::ranges::for_each(order.descriptors, ::close);
}

bool load_filter(CompiledFilter& filter) {
  const sock_fprog program = filter.bind_to_caller();
  return program.len == 0 || ::prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) == 0;
}

/// Limits, capabilities and the rest are inherited from the template, which launch() confined.
bool confine(ForkOrder& order, pid_t parent) {
  const auto& given = order.descriptors;
  return ::setsid() >= 0 && ::prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && ::getppid() == parent &&
         ::fchdir(given[scratch_position]) == 0 &&
         (!order.message.has_ruleset ||
          ::syscall(SYS_landlock_restrict_self, given[ruleset_position], 0) == 0) &&
         load_filter(order.message.filter);
}

void become_job(ForkOrder& order, pid_t parent) {
  if (!confine(order, parent)) {
    tell({.kind = ChildEvent::Kind::failure, .code = errno});
    ::_exit(1);
  }
  tell({.kind = ChildEvent::Kind::birth, .child = ::getpid()});
  // This also replaces the socket to the supervisor, which is descriptor 3.
  for (std::size_t number = 0; number < scratch_position; ++number) {
    if (::dup2(order.descriptors[number], static_cast<int>(number)) < 0) {
      ::_exit(1);
    }
  }
  close_all(order);
}

/// Waits for the child to end and tells the supervisor. The child is left a zombie, so that its id
/// cannot be reused while the supervisor may still signal it.
void report_death(pid_t child) {
  ChildEvent event{.kind = ChildEvent::Kind::death, .child = child};
  siginfo_t how{};
  // Only the raw system call returns the resource usage; the C library's waitid does not.
  while (::syscall(SYS_waitid, P_PID, child, &how, WEXITED | WNOWAIT, &event.usage) < 0) {
    if (errno != EINTR) {
      ::_exit(1);
    }
  }
  event.code = how.si_code == CLD_EXITED ? W_EXITCODE(how.si_status, 0) : how.si_status;
  tell(event);
  ::explicit_bzero(&event, sizeof event);
  ::explicit_bzero(&how, sizeof how);
}

void serve() {
  const pid_t self = ::getpid();
  if (::write(4, ready_to_fork.data(), ready_to_fork.size()) < 0 || ::write(4, "\n", 1) < 0) {
    ::_exit(1);
  }
  const struct sigaction as_by_default {};
  struct sigaction as_it_was {};
  ::sigaction(SIGCHLD, &as_by_default, &as_it_was);
  for (ForkOrder order; order.receive(orders_descriptor);) {
    ::waitpid(-1, nullptr, WNOHANG);
    const pid_t child = ::fork();
    if (child == 0) {
      ::sigaction(SIGCHLD, &as_it_was, nullptr);
      become_job(order, self);
      return;
    }
    if (child < 0) {
      tell({.kind = ChildEvent::Kind::failure, .code = errno});
      break;
    }
    close_all(order);
    report_death(child);
  }
  ::_exit(0);
}

}  // namespace
}  // namespace grader::sandbox

/// Returns once in each child, and never in the caller.
extern "C" [[gnu::visibility("default")]] void grader_fork_point() {
  grader::sandbox::serve();
}
