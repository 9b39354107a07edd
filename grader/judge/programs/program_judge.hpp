#pragma once

#include <filesystem>
#include <functional>
#include <memory>

#include "grader/assignment/assignment.hpp"
#include "grader/intake/submission.hpp"
#include "grader/judge/outcome.hpp"
#include "grader/sandbox/sandbox.hpp"
#include "grader/util/files.hpp"
#include "grader/util/gate.hpp"

namespace grader {

class Interpreter;
class Toolchain;

namespace programs {

/// What whole programs are built and run with. A tool is asked for only when it is needed, and may
/// throw Fault then.
struct Tools {
  const sandbox::Sandbox& sandbox;
  std::filesystem::path scratch;  ///< Each process gets a folder beneath it.
  Gate& gate;
  std::function<const Toolchain&()> toolchain;
  std::function<const Interpreter&()> interpreter;
};

/// A whole program, ready to be started as often as needed.
struct Runnable {
  sandbox::Command command;  ///< All but its working folder and its streams.
  Language language = Language::cpp;
  bool is_prebuilt = false;
  std::shared_ptr<const TempDir> files;  ///< What the command names, if not in the cache.

  /// In place of a command: what every trial comes to.
  std::optional<Failure> failure;
};

/// Builds whole programs, and runs them on an assignment's trials. Usable from any thread.
class ProgramJudge {
 public:
  ProgramJudge(const Assignment& assignment, Tools tools);
  ~ProgramJudge();

  /// Code that does not compile gives a Runnable with a failure.
  Runnable build(const handed::Source& source, const Exercise& exercise) const;
  Runnable build(const handed::Executable& executable, const Exercise& exercise) const;

  /// Builds the exercise's validator, if it has one. Throws InputError if that does not compile.
  void require_validator(const Exercise& exercise) const;

  /// Throws Fault if the validator fails.
  PartOutcomes run_part(const Part& part, const Runnable& program, bool public_only) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace programs
}  // namespace grader
