#include "grader/run/ending.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <csignal>
#include <cstring>

#include "grader/util/errors.hpp"

namespace grader {
namespace {

std::string seconds(sandbox::Duration time) {
  return fmt::format("{:.2f}", std::chrono::duration<double>(time).count());
}

}  // namespace

Failure unrunnable(const std::filesystem::path& program, int error,
                   const std::optional<std::string>& file) {
  // The grader's copy has its execute bit set, so access() fails only on a noexec mount.
  if (!file || ::access(program.c_str(), X_OK) != 0) {
    throw Fault(fmt::format("{}: cannot run programs from here: {}", program.string(),
                            ::strerrordesc_np(error)));
  }
  return crash("crash.unrunnable", {{"file", *file}, {"cause", ::strerrordesc_np(error)}});
}

std::optional<std::string> exhaustion_of(const sandbox::Finished& run) {
  using enum sandbox::Ending::Reason;
  switch (run.ending.reason) {
    case cpu:
      return "the compiler ran out of time";
    case wall:
      return "the compiler waited for a file that never ends";
    case memory:
      return "the compiler ran out of memory";
    case disk:
      return "the compiled program is too large";
    default:
      return std::nullopt;
  }
}

Failure out_of_time(const sandbox::Usage& usage, const RunLimits& limits, bool was_waiting) {
  return {Verdict::time_limit,
          {was_waiting ? "limit.wall" : "limit.cpu",
           {{"cpu", seconds(usage.cpu)},
            {"wall", seconds(usage.wall)},
            {"limit", fmt::format("{:g}", std::chrono::duration<double>(limits.cpu).count())}}}};
}

Failure out_of_memory(const RunLimits& limits) {
  return {Verdict::memory_limit, {"limit.memory", {{"limit", std::to_string(limits.memory_mb)}}}};
}

Failure crash(std::string key, std::map<std::string, std::string> blanks) {
  return {Verdict::runtime_error, {std::move(key), std::move(blanks)}};
}

Failure exited(int code) {
  return crash("trial.exit", {{"code", std::to_string(code)}});
}

std::optional<Failure> lacks_library(std::string_view standard_error, const std::string& file) {
  const std::string_view line = standard_error.substr(0, standard_error.find('\n'));
  for (const char* words : {": error while loading shared libraries: ", ": symbol lookup error: ",
                            "' not found (required by "}) {
    if (line.find(words) != std::string_view::npos) {
      return Failure{Verdict::pending, {"crash.libraries", {{"file", file}}}};
    }
  }
  return std::nullopt;
}

Failure signalled(int signal, bool is_machine_code) {
  if ((signal == SIGSEGV || signal == SIGBUS) && is_machine_code) {
    return crash("crash.memory_access");
  }
  if (signal == SIGKILL || signal == SIGTERM) {
    return crash("crash.killed");  // Perhaps by a kernel that is short of memory.
  }
  if ((signal == SIGILL || signal == SIGTRAP) && is_machine_code) {
    return crash("trial.trap");
  }
  if (signal == SIGFPE) {
    return crash("crash.division");
  }
  const char* name = ::sigabbrev_np(signal);
  return crash(signal == SIGABRT ? "crash.abort" : "crash.signal",
               {{"signal", name == nullptr ? std::to_string(signal) : std::string("SIG") + name}});
}

}  // namespace grader
