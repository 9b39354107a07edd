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
  enum class Origin { built, sanitized, submitted_binary, submitted_script, python };

  const Exercise* exercise = nullptr;
  Origin origin = Origin::built;
  Build build;
  std::shared_ptr<TempDir> copy;         ///< Holds a submitted executable, with its run bit set.
  std::vector<SourceFile> sources;       ///< Of Python, which needs no building.
  std::vector<SourceFile> built_from;    ///< Of C or C++.
  std::vector<std::string> environment;  ///< Besides the usual.

  // The build's problems as the student is told them, worked out once for all the checks.
  std::vector<std::pair<Diagnostic, Message>> advice;
  std::map<const Declaration*, Message> lookalikes;

  /// In place of an executable: what every call to it comes to.
  std::optional<Failure> failure;
};

/// By the exercise's name.
using Programs = std::map<std::string, Program>;

/// The files of all the exercises that are in Python, which may import each other.
std::vector<SourceFile> python_sources(const Programs& programs);

/// What a step comes to that needs an exercise which was handed in in another language.
Failure mixed_languages(const Program& needed);

/// Where and how programs run.
struct RunEnvironment {
  const sandbox::Sandbox& sandbox;
  std::filesystem::path scratch;  ///< Each process gets a folder beneath it.
  RunLimits limits;
  std::vector<GivenFile> given;  ///< Each of those folders starts with a copy of these.

  std::size_t given_bytes() const;
};

/// What a program of that origin may read.
std::vector<std::filesystem::path> readable_by(Program::Origin origin);

/// A compiler's error as a sentence, for when its source is not at hand.
Message compile_error_message(const Diagnostic& error);

/// Makes a Program of a build of these files.
void take_build(Program& program, Build build, const std::vector<SourceFile>& files);

/// The sentence for an error that a program's build met, or that its executable reports.
Message compile_error_message(const Diagnostic& error, const Program& program);

/// What to say of the definitions that were set aside.
std::vector<Message> set_aside_notes(const Program& program);

}  // namespace grader
