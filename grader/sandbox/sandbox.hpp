#pragma once

#include <chrono>
#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace grader::sandbox {

using Duration = std::chrono::microseconds;

struct Bytes {
  std::size_t count = 0;
};

/// `cpu`, `wall` and `output` hold for one turn, the others for the life of the process.
struct Limits {
  Duration cpu;
  /// Counts only time in which the program could have run and chose not to, so neither a busy
  /// machine nor a stopped grader uses it up.
  Duration wall;
  Bytes memory;
  Bytes output;  ///< Standard output, standard error and the channel, together.
  Bytes disk;
};

struct Command {
  std::filesystem::path program;
  std::vector<std::string> arguments;
  std::vector<std::string> environment;  ///< NAME=value, added to a small fixed environment.
  std::filesystem::path scratch;  ///< The working folder, and the only place that it may change.
  std::vector<std::filesystem::path> readable;  ///< What it may read and run, besides `program`.
  bool may_fork = false;                        ///< Threads are always allowed.
  /// Whether an allocation past the limit fails at once. Runtimes that reserve far more than they
  /// use cannot start that way; without it, only resident memory is limited.
  bool limit_address_space = true;
};

struct Usage {
  Duration cpu{};
  Duration wall{};  ///< As a clock on the wall shows it.
  Bytes peak_memory;
};

struct Ending {
  enum class Cause { exited, signalled, cpu, wall, memory, output, disk };
  Cause cause = Cause::exited;
  int code = 0;  ///< The exit code or the signal.

  bool succeeded() const { return cause == Cause::exited && code == 0; }
};

struct Finished {
  Ending ending;
  Usage usage;
  std::string out;
  std::string err;
};

/// A confined program that reads lines from descriptor 3 and answers on descriptor 4. Its standard
/// input is empty. Destroying it kills the program and all that it started.
class Process {
 public:
  class Impl;
  explicit Process(std::unique_ptr<Impl> impl);
  Process(Process&&) noexcept;
  Process& operator=(Process&&) noexcept;
  ~Process();

  /// Gives the program a fresh allowance. The first turn begins when it starts.
  void begin_turn(const Limits& limits);

  /// Queues a line, without its newline. Never blocks: receive() delivers it.
  void send(std::string_view line);

  /// The next line, or nothing once the program has ended or has been killed for passing a limit.
  /// All that it printed before that line is then in take_out() and take_err().
  std::optional<std::string> receive();

  std::string take_out();
  std::string take_err();
  Usage turn_usage() const;

  /// Why receive() returned nothing.
  Ending ending() const;

 private:
  std::unique_ptr<Impl> impl_;
};

/// Starts confined programs, from any thread. Throws Fault when the sandbox itself fails; whatever
/// the program does is an Ending.
class Sandbox {
 public:
  struct Options {
    bool landlock = true;
  };
  explicit Sandbox(Options options);

  Finished run(const Command& command, const Limits& limits) const;
  Process start(const Command& command, const Limits& limits) const;

 private:
  Options options_;
};

/// The kernel's Landlock version, or 0 if it has none.
int landlock_version();

/// What a dynamically linked program needs to read in order to start.
std::vector<std::filesystem::path> runtime_paths();

/// Runs one of our own tools, unconfined, with our environment, and captures what it prints.
Finished run_trusted(const std::filesystem::path& program,
                     const std::vector<std::string>& arguments);

}  // namespace grader::sandbox
