#pragma once

// Theory of operation
//
//   grader thread --starts--> supervisor --starts--> program --may start--> ...
//         |                                         |
//         +--- output, errors, channel (pipes) -----+
//
// A job is a program and all that it starts. Each job has a supervisor: a small executable that
// runs in its own session, so that whatever kills the grader does not kill it. The supervisor's
// child drops its privileges, confines itself and executes the program. Landlock decides which
// files the program may use. A seccomp allow-list refuses everything else that reaches outside the
// job, and assumes only Landlock version 1. The job cannot leave its process group, so one signal
// ends it. The supervisor sends that signal when the program ends, when the grader asks, or when
// the socket to the grader closes, which happens even if the grader gets SIGKILL.
//
// The supervisor enforces the limits that protect the machine (memory, disk, number of threads),
// whatever the grader is doing. The grader's thread enforces the limits of a turn (CPU, wall,
// output) while it waits for the program. So a round trip on the channel never involves the
// supervisor, and the program is not charged for time in which the grader does not run.
//
// A program that is slow to start can be forked from a running copy instead: see fork_server.hpp.
//
// Whatever the program does is reported as an Ending. A failure of the sandbox throws Fault.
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

/// `cpu`, `wall` and `output` apply to one turn (see Process), the others to the whole process.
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
  /// The working folder, and the only place where the program may write. Everything in it counts as
  /// disk use. The folder is removed if the grader dies while the program runs.
  std::filesystem::path scratch;
  std::vector<std::filesystem::path> readable;  ///< What else the program may read and run.
  /// Where the loader finds shared libraries, besides runtime_paths(). The program may read them.
  std::vector<std::filesystem::path> library_folders;
  bool may_fork = false;  ///< Threads are always allowed.
  /// Whether an allocation past the limit fails at once. Runtimes that reserve far more than they
  /// use cannot start that way; without it, only resident memory is limited. AddressSanitizer also
  /// needs /proc/self to be readable, and ASAN_OPTIONS=detect_leaks=0.
  bool limit_address_space = true;
  /// Whether the stack may take all of the memory. Each thread then reserves as much, so this suits
  /// only a program whose address space is not limited.
  bool large_stack = false;

  /// The file for standard input, which is otherwise empty. The program can learn the file's path.
  std::filesystem::path input;
  /// A file that receives standard output, which is otherwise kept in memory. If it is set, only
  /// the start of standard error is kept, though all of it counts towards the limit.
  std::filesystem::path output;

  /// Lets Sandbox::start() fork the program from a copy that has started already.
  ForkServer* fork_server = nullptr;
};

struct Usage {
  Duration cpu{};
  Duration wall{};    ///< Real elapsed time, unlike Limits::wall.
  Bytes peak_memory;  ///< Known only once the program has ended.
};

struct Ending {
  enum class Reason {
    exited,
    signalled,
    cpu,
    wall,
    memory,
    output,
    disk,
    unrunnable,  ///< The kernel would not execute the program.
    hung_up,     ///< The program closed descriptor 4 and kept running, so it can never reply.
  };
  Reason reason = Reason::exited;
  int code = 0;  ///< The exit code, the signal, or the errno of an unrunnable program.

  bool succeeded() const { return reason == Reason::exited && code == 0; }
};

struct Finished {
  Ending ending;
  Usage usage;
  std::string out;
  std::string err;
  std::string last_words;  ///< The end of the program's standard error.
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

  /// Starts a turn, with a fresh allowance of time and output. The first begins with the program.
  void begin_turn(const Limits& limits);

  /// Queues a line, without its newline. Never blocks: receive() delivers it.
  void send(std::string_view line);

  /// Returns the next line, or nothing once the program has ended or been killed for exceeding a
  /// limit. Whatever it printed before that line is then available from take_out() and take_err().
  std::optional<std::string> receive();

  std::string take_out();
  std::string take_err();
  Usage turn_usage() const;

  /// Why receive() returned nothing.
  Ending ending() const;

 private:
  std::unique_ptr<Impl> impl_;
};

/// Protections that only tests switch off, to show what each one prevents.
struct Guards {
  bool filter = true;           ///< The seccomp allow-list.
  bool no_privileges = true;    ///< No capabilities, and no way to gain any.
  bool clean_start = true;      ///< The program starts with nothing inherited or randomised.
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

/// The folders outside runtime_paths() from which a trusted program loads shared libraries in the
/// grader's environment, as after `module load`. `plugins` are libraries that it opens later.
std::vector<std::filesystem::path> library_folders_of(const std::filesystem::path& program,
                                                      const std::vector<std::string>& plugins = {});

/// Whether a folder is among runtime_paths(), or beneath one.
bool is_runtime_path(const std::filesystem::path& path);

/// Runs one of our own tools, unconfined, with our environment, and captures what it prints.
Finished run_trusted(const std::filesystem::path& program,
                     const std::vector<std::string>& arguments);

}  // namespace grader::sandbox
