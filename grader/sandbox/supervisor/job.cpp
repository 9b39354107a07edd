#include "grader/sandbox/supervisor/job.hpp"

#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>

#include "grader/sandbox/checked.hpp"
#include "grader/sandbox/proc.hpp"

namespace grader::sandbox {
namespace {

/// Makes the supervisor the parent of the job's orphans. Returns a signalfd for SIGCHLD, SIGTERM
/// and SIGINT, which works because a supervisor starts with every signal blocked.
Descriptor adopt_orphans() {
  checked(::prctl(PR_SET_CHILD_SUBREAPER, 1), "adopt orphans");
  ::signal(SIGCHLD, SIG_DFL);
  sigset_t wanted;
  ::sigemptyset(&wanted);
  for (const int number : {SIGCHLD, SIGTERM, SIGINT}) {
    ::sigaddset(&wanted, number);
  }
  return Descriptor(checked(::signalfd(-1, &wanted, SFD_CLOEXEC), "watch for signals"));
}

}  // namespace

Job::Job(const Plan& plan)
    : plan_(plan),
      signals_(adopt_orphans()),
      launched_(launch(plan)),
      watch_(plan, launched_.gate, ::getpid()) {}

Job::~Job() {
  kill_and_reap();
}

void Job::watch() {
  watch_.keep(control_descriptor, signals_.get(), [this] { return program_has_ended(); });
}

bool Job::await_grader() {
  std::array<pollfd, 2> watched{
      {{.fd = control_descriptor, .events = POLLIN}, {.fd = signals_.get(), .events = POLLIN}}};
  const auto& [grader, signals] = watched;
  while (!has_ended_ && !watch_.is_breached()) {
    checked(::poll(watched.data(), watched.size(), -1), "wait for the grader");
    if ((signals.revents == 0 || !program_has_ended()) && grader.revents != 0) {
      return true;
    }
  }
  return false;
}

/// Reads one signal, and reaps any orphans. The program is left a zombie, so that the id of its
/// process group cannot be reused before the group has been killed.
bool Job::program_has_ended() {
  signalfd_siginfo signal{};
  checked(::read(signals_.get(), &signal, sizeof signal), "read a signal");
  if (signal.ssi_signo != SIGCHLD) {
    throw Fault("the sandbox's supervisor was told to quit");
  }
  while (true) {
    siginfo_t child{};
    ::waitid(P_ALL, 0, &child, WEXITED | WNOHANG | WNOWAIT | __WALL);
    if (child.si_pid == 0 || child.si_pid == program()) {
      return has_ended_ = child.si_pid != 0;
    }
    ::waitpid(child.si_pid, nullptr, __WALL);
  }
}

void Job::kill_and_reap() {
  if (status_) {
    return;
  }
  const bool reaping = plan_.settings.guards.reaping;
  ::kill(reaping ? -program() : program(), SIGKILL);
  ::waitpid(program(), &status_.emplace(), 0);
  // Only without the seccomp filter can a process leave the group. We adopt those, and kill them.
  for (pid_t reaped = 0; reaping && (reaped = ::waitpid(-1, nullptr, WNOHANG | __WALL)) >= 0;) {
    if (reaped == 0) {
      for (const Member& stray : descendants_of(::getpid())) {
        ::kill(stray.pid, SIGKILL);
      }
      ::waitpid(-1, nullptr, __WALL);
    }
  }
}

Report Job::finish() {
  kill_and_reap();
  rusage usage{};
  ::getrusage(RUSAGE_CHILDREN, &usage);
  Report report = watch_.account(*status_, usage);
  if (launched_.refusal != 0) {
    report.ending = {Ending::Reason::unrunnable, launched_.refusal};
  }
  return report;
}

}  // namespace grader::sandbox
