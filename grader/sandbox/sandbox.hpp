#pragma once

// Theory of operation
//
//   grader thread --starts--> supervisor --starts--> program --may start--> ...
//         |                                         |
//         +--- output, errors, channel (pipes) -----+
//
// A job is a program and all that it starts. Each job has a supervisor: a small executable of ours,
// in a session of its own, so that whatever kills the grader does not kill it. The supervisor's
// child gives up its privileges, confines itself and becomes the program. Landlock decides which
// files it may use; a seccomp allow-list refuses all else that reaches outside the job, and does
// not rely on any Landlock version but the first. The job cannot leave its process group, so one
// signal ends it. The supervisor sends that signal when the program ends, when it is asked to, or
// when its socket to the grader closes, which is how even a SIGKILL of the grader is noticed.
//
// The limits are split by who can know them. The supervisor keeps those that protect the machine
// (memory, disk, the number of threads), whatever the grader is doing. The grader's thread keeps
// those of a turn (CPU, wall, output) while it waits for the program, so a round trip on the
// channel never involves the supervisor, and time in which the grader does not run is never
// charged.
//
// A program that is slow to start can be forked from a warm copy instead: see fork_server.hpp.
//
// What the program does is an Ending. What goes wrong with any of the above is a Fault.
// docs/reference/security.md has the threat model.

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

class ForkServer;

struct Command {
  std::filesystem::path program;
  std::vector<std::string> arguments;
  std::vector<std::string> environment;  ///< NAME=value, added to a small fixed environment.
  /// The working folder, and the only place that it may change. All that it holds counts as disk
  /// use, and it is removed if the grader dies while the program runs.
  std::filesystem::path scratch;
  std::vector<std::filesystem::path> readable;  ///< What it may read and run, besides `program`.
  /// Where the loader finds its shared libraries, besides runtime_paths(). They are readable too.
  std::vector<std::filesystem::path> library_folders;
  bool may_fork = false;  ///< Threads are always allowed.
  /// Whether an allocation past the limit fails at once. Runtimes that reserve far more than they
  /// use cannot start that way; without it, only resident memory is limited. AddressSanitizer also
  /// needs /proc/self to be readable, and ASAN_OPTIONS=detect_leaks=0.
  bool limit_address_space = true;
  /// Whether the stack may take all of the memory. Each thread then reserves as much, so this suits
  /// only a program whose address space is not limited.
  bool large_stack = false;

  /// Its standard input, which is otherwise empty. The program can learn this file's path.
  std::filesystem::path input;
  /// Where to keep its standard output, in place of memory. Only the start of its standard error is
  /// kept then, though all of it counts.
  std::filesystem::path output;

  /// Lets Sandbox::start() fork the program from a copy that has started already.
  ForkServer* fork_server = nullptr;
};

struct Usage {
  Duration cpu{};
  Duration wall{};    ///< As a clock on the wall shows it.
  Bytes peak_memory;  ///< Known once it has ended.
};

struct Ending {
  enum class Cause {
    exited,
    signalled,
    cpu,
    wall,
    memory,
    output,
    disk,
    unrunnable,  ///< The kernel would not execute the program.
    hung_up,     ///< It closed descriptor 4 and carried on, so no line could ever come.
  };
  Cause cause = Cause::exited;
  int code = 0;  ///< The exit code, the signal, or the errno of an unrunnable program.

  bool succeeded() const { return cause == Cause::exited && code == 0; }
};

struct Finished {
  Ending ending;
  Usage usage;
  std::string out;
  std::string err;
  std::string last_words;  ///< The end of what it wrote to standard error.
};

/// A confined program that reads lines from descriptor 3 and answers on descriptor 4. Destroying it
/// kills the program and all that it started.
class Process {
 public:
  class Impl;
  explicit Process(std::unique_ptr<Impl> impl);
  Process(Process&& other) noexcept;
  Process& operator=(Process&& other) noexcept;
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

  /// The most memory that it has used or reserved. Slower to find out than its usage.
  Bytes high_water() const;

  /// Why receive() returned nothing.
  Ending ending() const;

 private:
  std::unique_ptr<Impl> impl_;
};

/// Protections that only tests switch off, to show what each one prevents.
struct Guards {
  bool filter = true;           ///< The seccomp allow-list.
  bool no_privileges = true;    ///< No capabilities, and no way to gain any.
  bool clean_start = true;      ///< Nothing inherited, and nothing random, in how it starts.
  bool task_limit = true;       ///< At most `max_tasks` threads and processes.
  bool reaping = true;          ///< No part of a job outlives the program or the grader.
  int landlock_version = 1000;  ///< Behave as on a kernel with at most this version.
};

/// Starting another thread or process fails with EAGAIN once a job has this many.
inline constexpr std::size_t max_tasks = 128;

/// Starts confined programs, from any thread. Throws Fault when the sandbox itself fails; whatever
/// the program does is an Ending.
class Sandbox {
 public:
  struct Options {
    bool landlock = true;
    Guards guards{};
  };
  explicit Sandbox(Options options);

  Finished run(const Command& command, const Limits& limits) const;
  Process start(const Command& command, const Limits& limits) const;

  const Options& options() const { return options_; }

 private:
  Options options_;
};

/// Removes a folder if the grader dies, even by SIGKILL, while this object lives.
class TempDirCleaner {
 public:
  explicit TempDirCleaner(const std::filesystem::path& folder);
  ~TempDirCleaner();

 private:
  std::unique_ptr<class Supervisor> supervisor_;
};

/// The kernel's Landlock version, or 0 if it has none.
int landlock_version();

/// What a dynamically linked program needs to read in order to start.
std::vector<std::filesystem::path> runtime_paths();

/// The other folders from which a trusted program loads shared libraries in our environment, as
/// under `module load`. `plugins` are libraries that it opens as it runs.
std::vector<std::filesystem::path> library_folders_of(const std::filesystem::path& program,
                                                      const std::vector<std::string>& plugins = {});

/// Whether a folder is among runtime_paths(), or beneath one.
bool is_runtime_path(const std::filesystem::path& path);

/// Runs one of our own tools, unconfined, with our environment, and captures what it prints.
Finished run_trusted(const std::filesystem::path& program,
                     const std::vector<std::string>& arguments);

}  // namespace grader::sandbox
