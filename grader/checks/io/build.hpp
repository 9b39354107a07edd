#pragma once

#include <string>
#include <vector>

#include "grader/intake/submission.hpp"
#include "grader/run/runnable.hpp"
#include "grader/run/tools.hpp"

namespace grader::programs {

/// A solution to an exercise that is a whole program.
struct Program : Runnable {
  const Exercise* exercise = nullptr;
  RunLimits limits;
  Language language;
  bool is_prebuilt = false;
  std::string code;  ///< All the source text that the student wrote.
  bool uses_float = false;
};

/// Builds a student's source, with the assignment's given code and the exercise's included files.
Program build_solution(const submitted::Source& source, const Exercise& exercise, Tools& tools,
                       const std::vector<std::string>& more_flags = {});

Program take_executable(const std::string& bytes, const Exercise& exercise, Tools& tools);

/// Reads a teacher's program, a file or a folder, as if a student had handed it in. Throws
/// InputError unless it is in one supported language and has an entry point.
submitted::Source read_program(const std::vector<GivenFile>& files);

/// Builds a program from read_program(), without the assignment's given code.
Runnable build_tool(const submitted::Source& source, Tools& tools);

}  // namespace grader::programs
