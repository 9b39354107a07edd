#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "grader/assignment/assignment.hpp"
#include "grader/judge/outcome.hpp"
#include "grader/sandbox/sandbox.hpp"
#include "grader/toolchain/build.hpp"
#include "grader/util/files.hpp"

namespace grader {

/// One exercise of one submission, ready to be started as often as needed.
struct Program {
  enum class Origin { built, submitted_binary, submitted_script };

  const Exercise* exercise = nullptr;
  Origin origin = Origin::built;
  Build build;
  std::shared_ptr<TempDir> copy;  ///< Holds a submitted executable, with its run bit set.

  /// In place of an executable: what every call to it comes to.
  std::optional<Failure> failure;
};

/// By the exercise's name.
using Programs = std::map<std::string, Program>;

/// Where and how programs run.
struct Venue {
  const sandbox::Sandbox& sandbox;
  std::filesystem::path scratch;  ///< Each process gets a folder beneath it.
  RunLimits limits;
};

/// What a program of that origin may read.
std::vector<std::filesystem::path> readable_by(Program::Origin origin);

/// A compiler's error as a sentence.
Message compile_error_message(const Diagnostic& error);

}  // namespace grader
