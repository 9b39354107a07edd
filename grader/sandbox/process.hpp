#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>

#include "grader/sandbox/protocol.hpp"
#include "grader/sandbox/sandbox.hpp"
#include "grader/sandbox/streams.hpp"
#include "grader/sandbox/supervisor.hpp"

namespace grader::sandbox {

/// Moves data to and from a program, and enforces the limits of each turn.
class Process::Impl {
 public:
  Impl(const Plan& plan, const Limits& limits, const Streams::Redirections& files);

  /// Forks a job from `original`, a template that is ready. `loan` is kept until the job has gone.
  Impl(const Impl& original, std::shared_ptr<void> loan, const Limits& limits);

  void begin_turn(const Limits& limits);
  std::optional<std::string> receive();
  Usage turn_usage() const;
  Ending ending() const;
  Streams& streams() { return streams_; }
  const Supervisor& supervisor() const { return supervisor_; }

 private:
  using Clock = std::chrono::steady_clock;

  /// Three measures of the time that a turn has taken.
  struct Times {
    Duration cpu{};
    Duration asleep{};   ///< Time in which the program could have run but chose not to.
    Duration watched{};  ///< Time in which the grader was running and waiting for the program.
  };

  void attend();
  void tick();
  void enforce_limits();
  std::optional<Ending::Reason> limit_passed();
  bool died_for_want_of_memory() const;

  std::shared_ptr<void> loan_;
  Settings settings_;
  Limits limits_;
  Clock::time_point turn_start_ = Clock::now();
  Clock::time_point last_tick_;
  Duration cpu_before_turn_{};
  Times spent_;
  std::optional<Times> spent_at_hang_up_;
  std::optional<Ending::Reason> breach_;  ///< Once set, the job is dead and no line is delivered.
  Streams streams_;
  Supervisor supervisor_;
};

}  // namespace grader::sandbox
