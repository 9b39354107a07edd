#pragma once

// For a program that takes longer to start than to do its work, such as an interpreter.
//
//   grader thread --asks--> supervisor --orders--> template --forks--> job
//
// A template is the program, started under a supervisor as usual, and halted before it has read
// anything of a job's. It is told of this by $GRADER_FORK_POINT, which names a shared library. Once
// it is warm, it removes that variable and calls the library's `void grader_fork_point()`. That
// returns in each job, which by then has its own session, streams and scratch folder, and the very
// Landlock rules and seccomp filter that it would have had if it had been started afresh. Its
// supervisor is the template's. A template has one job at a time, so there are as many as there are
// jobs at once.
//
// A job's scratch folder is moved, while it runs, to where the template's was. So any path that the
// program worked out as it started still holds.
//
// A template that leaves anything which its children would share or lack (a thread, a process, an
// open file, shared memory, a change to its folder) is not used, nor is one that never gets as far
// as the fork point. That command is then always started afresh.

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

/// Keeps templates for the commands that name it. It must outlive their processes, and is usable
/// from any thread. A template that has died is replaced; if it had a job, that ends in a Fault.
class ForkServer {
 public:
  /// Fills a folder with what every job's scratch folder holds.
  using Furnish = std::function<void(const std::filesystem::path&)>;

  /// `folder` must be on the same file system as the jobs' scratch folders.
  explicit ForkServer(std::filesystem::path folder, Furnish furnish = {});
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

  /// Nothing if the program has to be started afresh. Throws Fault.
  std::optional<Process> start(const Command& command, const Limits& limits,
                               const Sandbox::Options& options);
  Process lend(std::unique_ptr<Template> original, Pool& pool, const Command& command,
               const Limits& limits);

  std::filesystem::path folder_;
  Furnish furnish_;
  std::mutex mutex_;
  std::map<std::vector<std::string>, Pool> pools_;
};

}  // namespace grader::sandbox
