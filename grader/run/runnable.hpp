#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "grader/outcome/outcome.hpp"
#include "grader/run/environment.hpp"
#include "grader/util/files.hpp"

// What a language is given, and gives back, for a whole program.

namespace grader {

/// A program with a start of its own.
struct ProgramSources {
  Language language;
  std::vector<SourceFile> files;   ///< All that it may read.
  std::vector<std::string> units;  ///< Those to compile, or to run. The first gets the blame.
  std::vector<std::string> flags;  ///< They come after ours, and so overrule them.

  /// Adds a file, in place of any that has its name.
  void lay_over(SourceFile file);

  /// If it is a source file, it is compiled too, or run first if it is an entry point.
  void add_unit(const std::string& name);
};

/// A whole program, ready to be started as often as needed.
struct Runnable {
  sandbox::Command command;              ///< All but its working folder and its streams.
  std::shared_ptr<const TempDir> files;  ///< What the command names.
  std::optional<Failure> failure;        ///< In place of a command.
};

Runnable not_compiled(Message why);

sandbox::Command command_for(const std::filesystem::path& executable, Origin origin);

/// What a program that was built again wrote to standard error before it stopped.
struct CrashLog {
  std::string standard_error;
  std::filesystem::path program;
  std::vector<SourceFile> files;
  bool is_same_step = true;  ///< As the one that failed, rather than one that it needs.
  std::shared_ptr<const TempDir> keeper;  ///< Of `program`, where nothing else is.
};

/// Lets a language build a student's program in another way, and run it again.
struct ProgramReruns {
  struct Variant {
    std::vector<SourceFile> files;   ///< If there are none, it is not built again.
    std::vector<std::string> flags;  ///< Added to the assignment's.
    std::vector<std::string> environment;
  };

  /// Runs all of the part's checks. Nothing if it does not build.
  std::function<std::optional<PartOutcomes>(const Variant&)> part;

  /// Runs one, with room for sanitizers. Nothing if it does not build, or passes a limit.
  std::function<std::optional<std::vector<CrashLog>>(const Variant&, const Step&)> check;
};

}  // namespace grader
