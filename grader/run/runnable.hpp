#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "grader/outcome/outcome.hpp"
#include "grader/run/environment.hpp"
#include "grader/util/files.hpp"

// What a language takes and returns when it builds a student's files.

namespace grader {

void write_files(const fs::path& folder, const std::vector<SourceFile>& files);

/// A hash of the files' names and texts, for a key in the cache.
std::string hash_of(const std::vector<SourceFile>& files);

/// The sources of a program that has its own entry point.
struct ProgramSources {
  Language language;
  std::vector<SourceFile> files;   ///< Every file that the program may read.
  std::vector<std::string> units;  ///< Files to compile or run. Errors are blamed on the first.
  std::vector<std::string> flags;  ///< Placed after the grader's flags, so they override them.

  /// Adds a file, replacing any file of the same name.
  void lay_over(SourceFile file);

  /// Adds `name` to `units` if it is a source file in this language. An entry point goes first.
  void add_unit(const std::string& name);
};

/// A whole program, ready to be started as often as needed.
struct Runnable {
  sandbox::Command command;              ///< Lacks only the working folder and the streams.
  std::shared_ptr<const TempDir> files;  ///< Holds the files that the command refers to.
  std::optional<Failure> failure;        ///< Set if there is no command to run.
};

Runnable not_compiled(Message why);

sandbox::Command command_for(const std::filesystem::path& executable, CodeOrigin origin);

/// What a rebuilt program wrote to standard error before it stopped.
struct CrashLog {
  std::string standard_error;
  std::filesystem::path program;
  std::vector<SourceFile> files;
  bool is_same_step = true;  ///< The rerun stopped at the step that failed, not at one it needs.
  std::shared_ptr<const TempDir> keeper;  ///< Keeps `program` on disk, if nothing else does.
};

/// Lets a language build a student's program in another way, and run it again.
struct ProgramReruns {
  struct Variant {
    std::vector<SourceFile> files;   ///< If empty, the program is not built again.
    std::vector<std::string> flags;  ///< Added to the assignment's.
    std::vector<std::string> environment;
  };

  /// Runs all of the part's checks. Returns nothing if the variant does not build.
  std::function<std::optional<PartOutcomes>(const Variant&)> part;

  /// Runs one check with room for sanitizers. Nothing if the build fails or a limit is exceeded.
  std::function<std::optional<std::vector<CrashLog>>(const Variant&, const Step&)> check;

  std::function<bool(const Variant&)> builds;
};

}  // namespace grader
