#include "grader/sandbox/process.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace grader::sandbox {
namespace {

using namespace std::chrono_literals;
using Reason = Ending::Reason;
using std::chrono::duration_cast;

/// How often a program that has not answered is checked. A reply or an exit is noticed at once.
constexpr Duration tick_length = 10ms;

/// A program that closes its channel is usually exiting, so it gets this long to finish doing so.
constexpr Duration hang_up_grace = 250ms;

/// The time limit for a turn in which the program neither sleeps nor runs, as when a disk hangs.
Duration backstop(const Limits& limits) {
  constexpr Duration longest = 24h * 365;
  return 30s + 50 * std::min(limits.cpu, longest) + 2 * std::min(limits.wall, longest);
}

/// What libstdc++, CPython and GCC print when they run out of memory. A refused large allocation
/// leaves no other trace. A program that fakes the message only changes how its failure is named.
constexpr std::array out_of_memory_messages{"what():  std::bad_alloc\n", "\nMemoryError\n",
                                            "out of memory allocating ",
                                            "virtual memory exhausted: "};

}  // namespace

Process::Impl::Impl(const Plan& plan, const Limits& limits, const Streams::Redirections& files)
    : settings_(plan.settings),
      limits_(limits),
      supervisor_(plan, streams_.open(plan.settings.has_channel, files)) {
  streams_.allow(limits.output);
  last_tick_ = Clock::now();
}

Process::Impl::Impl(const Impl& original, std::shared_ptr<void> loan, const Limits& limits)
    : loan_(std::move(loan)),
      settings_(original.settings_),
      limits_(limits),
      supervisor_(original.supervisor_, streams_.open(true, {})) {
  streams_.allow(limits.output);
  last_tick_ = Clock::now();
}

void Process::Impl::begin_turn(const Limits& limits) {
  limits_ = limits;
  turn_start_ = last_tick_ = Clock::now();
  cpu_before_turn_ = supervisor_.cpu();
  spent_ = {};
  spent_at_hang_up_.reset();
  streams_.allow(limits.output);
}

std::optional<std::string> Process::Impl::receive() {
  while (!streams_.has_line() && !supervisor_.end()) {
    attend();
  }
  if (breach_ || !streams_.has_line()) {
    return std::nullopt;
  }
  return streams_.take_line();
}

/// Waits for one event or tick. Limits are checked when a line arrives, not when it is taken.
void Process::Impl::attend() {
  const auto until_tick = duration_cast<Duration>(last_tick_ + tick_length - Clock::now());
  // Output is ignored until the first tick, so a quick reply wakes us once and not for each print.
  const bool heed_output = !settings_.has_channel || spent_.watched > Duration{};
  if (streams_.wait(supervisor_.socket(), std::max(until_tick, Duration{}), heed_output).other) {
    supervisor_.await_end();
  }
  streams_.transfer();
  const bool tick_due = Clock::now() >= last_tick_ + tick_length;
  if (streams_.has_line() || supervisor_.end() || streams_.overflowed()) {
    enforce_limits();
  } else if (tick_due) {
    tick();
    enforce_limits();
  }
}

void Process::Impl::tick() {
  // A late tick means that the grader was stopped or busy. The program is not charged for that.
  const auto now = Clock::now();
  const Duration passed = std::min(duration_cast<Duration>(now - last_tick_), 2 * tick_length);
  last_tick_ = now;
  spent_.watched += passed;
  // A program that is waiting for the grader to empty or fill a pipe does not count as asleep.
  if (supervisor_.is_asleep() && !streams_.wait(-1, {}).pipes) {
    spent_.asleep += passed;
  }
}

void Process::Impl::enforce_limits() {
  breach_ = limit_passed();
  if (breach_) {
    supervisor_.stop();
    streams_.transfer();
  }
}

std::optional<Reason> Process::Impl::limit_passed() {
  spent_.cpu = supervisor_.cpu() - cpu_before_turn_;
  if (const auto& end = supervisor_.end();
      end && (end->ending.reason == Reason::memory || end->ending.reason == Reason::disk)) {
    return end->ending.reason;
  }
  // The supervisor also checks memory, but might do so only after a line has been delivered.
  const bool kernel_bounds_memory = settings_.limit_address_space && !settings_.may_fork;
  if (streams_.has_line() && !kernel_bounds_memory &&
      supervisor_.peak_memory().count > settings_.memory.count) {
    return Reason::memory;
  }
  if (streams_.overflowed()) {
    return Reason::output;
  }
  if (spent_.cpu > limits_.cpu) {
    return Reason::cpu;
  }
  if (spent_.asleep > limits_.wall || spent_.watched > backstop(limits_)) {
    return Reason::wall;
  }
  if (streams_.hung_up() && !supervisor_.end()) {
    const Times then = *(spent_at_hang_up_ = spent_at_hang_up_.value_or(spent_));
    if (spent_.cpu - then.cpu + spent_.asleep - then.asleep > hang_up_grace) {
      return Reason::hung_up;
    }
  }
  return std::nullopt;
}

Usage Process::Impl::turn_usage() const {
  return {.cpu = supervisor_.cpu() - cpu_before_turn_,
          .wall = duration_cast<Duration>(Clock::now() - turn_start_),
          .peak_memory = supervisor_.end() ? supervisor_.peak_memory() : Bytes()};
}

Ending Process::Impl::ending() const {
  if (breach_) {
    return {*breach_};
  }
  if (!supervisor_.end()) {
    return {};
  }
  return died_for_want_of_memory() ? Ending{Reason::memory} : supervisor_.end()->ending;
}

bool Process::Impl::died_for_want_of_memory() const {
  const Report& end = *supervisor_.end();
  if (settings_.mode != Mode::confine || end.ending.succeeded()) {
    return false;
  }
  const std::size_t near_limit = settings_.memory.count / 8 * 7;
  const auto was_said = [&](std::string_view message) {
    return streams_.last_words().find(message) != std::string_view::npos;
  };
  return end.peak_resident.count > near_limit ||
         (settings_.limit_address_space && end.peak_reserved.count > near_limit) ||
         std::ranges::any_of(out_of_memory_messages, was_said);
}

Process::Process(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
Process::Process(Process&& other) noexcept = default;
Process& Process::operator=(Process&& other) noexcept = default;
Process::~Process() = default;

void Process::begin_turn(const Limits& limits) {
  impl_->begin_turn(limits);
}

void Process::send(std::string_view line) {
  impl_->streams().queue(line);
}

std::optional<std::string> Process::receive() {
  return impl_->receive();
}

std::string Process::take_out() {
  return impl_->streams().take_out();
}

std::string Process::take_err() {
  return impl_->streams().take_err();
}

Usage Process::turn_usage() const {
  return impl_->turn_usage();
}

Ending Process::ending() const {
  return impl_->ending();
}

}  // namespace grader::sandbox
