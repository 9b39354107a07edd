#include "grader/sandbox/warden/job.hpp"

#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>

#include "grader/sandbox/checked.hpp"
#include "grader/sandbox/warden/filter.hpp"
#include "grader/sandbox/warden/scratch.hpp"

namespace grader::sandbox {
namespace {

using Cause = Ending::Cause;
using Clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds inspection_period{20};

/// The gate counts the tasks that exist, and each of those may have one more on its way. Past that,
/// there is no gate on this machine.
constexpr std::size_t impossible_tasks = 2 * max_tasks + 1;

/// Makes the job's orphans our children, and returns where their deaths are announced. A warden
/// starts with every signal blocked.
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

Duration to_duration(const timeval& time) {
  return std::chrono::seconds(time.tv_sec) + Duration(time.tv_usec);
}

Ending to_ending(int status) {
  if (WIFEXITED(status)) {
    return {Cause::exited, WEXITSTATUS(status)};
  }
  return WTERMSIG(status) == SIGXFSZ ? Ending{Cause::disk}
                                     : Ending{Cause::signalled, WTERMSIG(status)};
}

}  // namespace

Job::Job(const Plan& plan) : plan_(plan), signals_(adopt_orphans()), launched_(launch(plan)) {}

Job::~Job() {
  kill_and_reap();
}

void Job::watch() {
  std::array<pollfd, 3> watched{{{.fd = control_descriptor, .events = POLLIN},
                                 {.fd = signals_.get(), .events = POLLIN},
                                 {.fd = launched_.gate.get(), .events = POLLIN}}};
  auto& [grader, signals, gate] = watched;
  auto next_inspection = Clock::now() + inspection_period;
  while (!breach_) {
    const auto wait = std::chrono::ceil<std::chrono::milliseconds>(next_inspection - Clock::now());
    checked(::poll(watched.data(), watched.size(), std::max(static_cast<int>(wait.count()), 0)),
            "watch a program");
    if (grader.revents != 0 || (signals.revents != 0 && program_has_ended())) {
      return;
    }
    if ((gate.revents & POLLIN) != 0) {
      answer_gate(launched_.gate, count_tasks(descendants_of(::getpid())) < max_tasks);
    } else if (gate.revents != 0) {
      gate.fd = -1;  // Nobody is left to ask.
    }
    if (Clock::now() >= next_inspection) {
      inspect();
      next_inspection = Clock::now() + inspection_period;
    }
  }
}

/// Takes one signal, and reaps any orphans. The program is left a zombie, so that the number of its
/// process group cannot pass to a stranger before we have killed the group.
bool Job::program_has_ended() {
  signalfd_siginfo signal{};
  checked(::read(signals_.get(), &signal, sizeof signal), "read a signal");
  if (signal.ssi_signo != SIGCHLD) {
    throw Fault("the sandbox's warden was told to quit");
  }
  while (true) {
    siginfo_t child{};
    ::waitid(P_ALL, 0, &child, WEXITED | WNOHANG | WNOWAIT | __WALL);
    if (child.si_pid == 0 || child.si_pid == program()) {
      return child.si_pid != 0;
    }
    ::waitpid(child.si_pid, nullptr, __WALL);
  }
}

void Job::inspect() {
  const Settings& settings = plan_.settings;
  if (settings.duty != Duty::confine) {
    return;
  }
  const auto members = descendants_of(::getpid());
  const Memory memory = memory_of(members);
  peaks_.peak_resident = std::max(peaks_.peak_resident, memory.peak_resident);
  peaks_.peak_reserved = std::max(peaks_.peak_reserved, memory.peak_reserved);
  if (peaks_.peak_resident > settings.memory.count ||
      (settings.guards.task_limit && count_tasks(members) >= impossible_tasks)) {
    breach_ = Cause::memory;
  } else if (exceeds_disk(plan_.scratch, members, settings.disk)) {
    breach_ = Cause::disk;
  }
}

void Job::kill_and_reap() {
  if (status_) {
    return;
  }
  const bool reaping = plan_.settings.guards.reaping;
  ::kill(reaping ? -program() : program(), SIGKILL);
  ::waitpid(program(), &status_.emplace(), 0);
  // Only a job without the filter can have left the group, and then its strays come to us.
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
  peaks_.peak_resident =
      std::max(peaks_.peak_resident, static_cast<std::size_t>(usage.ru_maxrss) << 10);
  if (!breach_) {
    inspect();  // A quick program must end as a slow one that did the same would.
  }
  if (breach_) {
    make_removable(plan_.scratch);
  }
  Report report{.ending = breach_ ? Ending{*breach_} : to_ending(*status_),
                .cpu = to_duration(usage.ru_utime) + to_duration(usage.ru_stime),
                .peak_resident = {peaks_.peak_resident},
                .peak_reserved = {peaks_.peak_reserved}};
  if (launched_.refusal != 0) {
    report.ending = {Cause::unrunnable, launched_.refusal};
  }
  return report;
}

}  // namespace grader::sandbox
