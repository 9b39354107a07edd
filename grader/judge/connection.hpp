#pragma once

#include <functional>
#include <map>
#include <nlohmann/json_fwd.hpp>
#include <string>

#include "grader/judge/program.hpp"
#include "grader/judge/reply.hpp"
#include "grader/util/files.hpp"

namespace grader {

/// A running Program. Whatever ends it, or makes no sense, is thrown as a Failure.
class Connection {
 public:
  Connection(const Program& program, const RunEnvironment& run_environment,
             const sandbox::Limits& limits);

  /// `prepare` adds to the working folder, and says what to start in it.
  Connection(const Program& program, const RunEnvironment& run_environment,
             const sandbox::Limits& limits,
             const std::function<sandbox::Command(const fs::path&)>& prepare);

  /// Waits for the greeting, and asks for the evidence that the rules need. What the program prints
  /// while it starts belongs to no step.
  void open();

  /// Has the program execute itself again, and opens it. That leaves nothing of what it has done,
  /// at a third of the cost of a new sandbox. False if it cannot; this is then of no more use.
  bool restart(const sandbox::Limits& limits);

  void begin_step(const sandbox::Limits& limits);
  void send(const nlohmann::json& message);
  Reply receive(const steps::DecodeHook& handles);
  std::string receive_line();

  sandbox::Process& process() { return process_; }

  /// What it has written to standard error in this step.
  const std::string& standard_error();

  /// The failure for a line that is well formed but out of place.
  static Failure confusion(const std::string& cause);

 private:
  Failure explain_ending();
  Failure explain_signal(int signal);

  const Program& program_;
  const RunEnvironment& run_environment_;
  TempDir scratch_;
  sandbox::Process process_;
  std::string standard_error_;
  bool greeted_ = false;
  bool overflowed_stack_ = false;
};

/// The failure of a step that took too long.
Failure out_of_time(const sandbox::Usage& usage, const RunLimits& limits, bool was_waiting);

Failure out_of_memory(const RunLimits& limits);

/// A run-time error, by its message.
Failure crash(std::string key, std::map<std::string, std::string> blanks = {});

/// For an executable that was built elsewhere and has exited: if the loader says that it lacks a
/// library here, the teacher has to decide.
std::optional<Failure> lacks_library(std::string_view standard_error, const std::string& file);

/// The failure of a program that a signal ended, as far as the signal alone tells.
Failure signalled(int signal, Language language);

}  // namespace grader
