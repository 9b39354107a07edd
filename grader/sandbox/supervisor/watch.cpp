#include "grader/sandbox/supervisor/watch.hpp"

#include <poll.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <csignal>

#include "grader/sandbox/checked.hpp"
#include "grader/sandbox/supervisor/filter.hpp"
#include "grader/sandbox/supervisor/scratch.hpp"

namespace grader::sandbox {
namespace {

using Reason = Ending::Reason;
using Clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds inspection_period{20};

/// The gate counts existing tasks, and each of them may be starting one more. A job can reach this
/// number only on a machine that has no gate.
constexpr std::size_t impossible_tasks = 2 * max_tasks + 1;

Duration to_duration(const timeval& time) {
  return std::chrono::seconds(time.tv_sec) + Duration(time.tv_usec);
}

Ending to_ending(int status) {
  if (WIFEXITED(status)) {
    return {Reason::exited, WEXITSTATUS(status)};
  }
  return WTERMSIG(status) == SIGXFSZ ? Ending{Reason::disk}
                                     : Ending{Reason::signalled, WTERMSIG(status)};
}

}  // namespace

void Watch::keep(int grader, int events, const std::function<bool()>& has_ended) {
  std::array<pollfd, 3> watched{{{.fd = grader, .events = POLLIN},
                                 {.fd = events, .events = POLLIN},
                                 {.fd = gate_.get(), .events = POLLIN}}};
  auto& [from_grader, from_job, gate] = watched;
  auto next_inspection = Clock::now() + inspection_period;
  while (!breach_) {
    const auto wait = std::chrono::ceil<std::chrono::milliseconds>(next_inspection - Clock::now());
    checked(::poll(watched.data(), watched.size(), std::max(static_cast<int>(wait.count()), 0)),
            "watch a program");
    if (from_grader.revents != 0 || (from_job.revents != 0 && has_ended())) {
      return;
    }
    if ((gate.revents & POLLIN) != 0) {
      answer_gate(gate_, count_tasks(descendants_of(parent_)) < max_tasks, plan_.scratch);
    } else if (gate.revents != 0) {
      gate.fd = -1;  // No process that could use the gate is left.
    }
    if (Clock::now() >= next_inspection) {
      inspect(descendants_of(parent_));
      next_inspection = Clock::now() + inspection_period;
    }
  }
}

void Watch::inspect(const std::vector<Member>& members) {
  const Settings& settings = plan_.settings;
  if (settings.mode != Mode::confine) {
    return;
  }
  const Memory memory = memory_of(members, least_mapped_);
  peaks_.peak_resident = std::max(peaks_.peak_resident, memory.peak_resident);
  peaks_.peak_reserved = std::max(peaks_.peak_reserved, memory.peak_reserved);
  if (peaks_.peak_resident > settings.memory.count ||
      (settings.guards.task_limit && count_tasks(members) >= impossible_tasks)) {
    breach_ = Reason::memory;
  } else if (exceeds_disk(plan_.scratch, members, settings.disk)) {
    breach_ = Reason::disk;
  }
}

Report Watch::account(int status, const rusage& usage) {
  peaks_.peak_resident =
      std::max(peaks_.peak_resident, static_cast<std::size_t>(usage.ru_maxrss) << 10);
  if (!breach_) {
    inspect({});  // Check once more, so that a quick program gets the same ending as a slow one.
  }
  if (breach_) {
    make_removable(plan_.scratch);
  }
  return {.ending = breach_ ? Ending{*breach_} : to_ending(status),
          .cpu = to_duration(usage.ru_utime) + to_duration(usage.ru_stime),
          .peak_resident = {peaks_.peak_resident},
          .peak_reserved = {peaks_.peak_reserved}};
}

}  // namespace grader::sandbox
