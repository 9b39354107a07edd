#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>

#include "grader/assignment/assignment.hpp"
#include "grader/intake/submission.hpp"
#include "grader/judge/outcome.hpp"
#include "grader/sandbox/sandbox.hpp"
#include "grader/util/files.hpp"
#include "grader/util/gate.hpp"

namespace grader {

class Toolchain;
namespace python {
class Interpreter;
}

namespace programs {

/// What whole programs are built and run with. A tool is asked for only when it is needed, and may
/// throw Fault then.
struct ProgramTools {
  const sandbox::Sandbox& sandbox;
  std::filesystem::path scratch;  ///< Each process gets a folder beneath it.
  Gate& gate;
  std::function<const Toolchain&()> toolchain;
  std::function<const python::Interpreter&()> interpreter;
};

/// A whole program, ready to be started as often as needed.
struct Runnable {
  sandbox::Command command;  ///< All but its working folder and its streams.
  Language language = Language::cpp;
  bool is_prebuilt = false;
  std::shared_ptr<const TempDir> files;  ///< What the command names.

  std::string source;  ///< All that the student wrote.
  bool uses_float = false;

  /// In place of a command: what every trial comes to.
  std::optional<Failure> failure;
};

/// Builds a student's source, with the assignment's headers and the exercise's included files.
Runnable build_solution(const submitted::Source& source, const Exercise& exercise,
                        const Assignment& assignment, const ProgramTools& tools);

Runnable take_executable(const submitted::Executable& executable, const Exercise& exercise,
                         const ProgramTools& tools);

/// A teacher's program, a file or a folder of them, as a student would hand it in. Throws
/// InputError unless it is in one of our languages and has one entry point.
submitted::Source read_program(const std::vector<GivenFile>& files);

/// Builds such a program by itself.
Runnable build_tool(const submitted::Source& source, const ProgramTools& tools);

}  // namespace programs
}  // namespace grader
