#pragma once

// A fork server speeds up a program that is slow to start, such as an interpreter.
//
//   grader thread --asks--> supervisor --orders--> template --forks--> job
//
// A template is the program, started under a supervisor as usual, and paused before it has read any
// job's data. $GRADER_FORK_POINT tells the program that it is a template, and names a shared
// library. Once initialised, the program unsets that variable and calls the library's `void
// grader_fork_point()`. The call returns in each forked job. By then the job has its own session,
// streams and scratch folder, and the same Landlock rules and seccomp filter as a newly started
// process. The template's supervisor also supervises the job. A template runs one job at a time, so
// there are as many templates as concurrent jobs.
//
// While a job runs, its scratch folder is moved to the path of the template's scratch folder, so
// that any path which the program computed at start-up is still valid.
//
// A template is not used if it never reaches the fork point, or if it has anything that its forks
// would share or lack (a thread, a child, an open file, shared memory, a change to its folder). Its
// command is then always started as a new process.

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "grader/sandbox/sandbox.hpp"

namespace grader::sandbox {

/// Keeps the templates of commands whose `fork_server` points here, and must outlive their jobs.
/// Thread-safe. A template that has died is replaced; a job that it was running ends in a Fault.
class ForkServer {
 public:
  /// Fills a folder with the files that every job's scratch folder starts with.
  using FolderSetup = std::function<void(const std::filesystem::path&)>;

  /// `folder` must be on the same file system as the jobs' scratch folders.
  explicit ForkServer(std::filesystem::path folder, FolderSetup set_up = {});
  ForkServer(const ForkServer&) = delete;
  ForkServer& operator=(const ForkServer&) = delete;
  ~ForkServer();

 private:
  friend class Sandbox;
  class Template;
  class Loan;

  /// The templates of one command.
  struct Pool {
    std::vector<std::unique_ptr<Template>> idle;
    bool is_forkable = true;
  };

  /// Returns nothing if the program has to be started as a new process. Throws Fault.
  std::optional<Process> start(const Command& command, const Limits& limits,
                               const Sandbox::Options& options);
  Process lend(std::unique_ptr<Template> original, Pool& pool, const Command& command,
               const Limits& limits);

  std::filesystem::path folder_;
  FolderSetup set_up_;
  std::mutex mutex_;
  std::map<std::vector<std::string>, Pool> pools_;
};

}  // namespace grader::sandbox
