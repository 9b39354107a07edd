#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "grader/assignment/assignment.hpp"
#include "grader/sandbox/sandbox.hpp"

namespace grader {

/// Where and how programs run.
struct RunEnvironment {
  const sandbox::Sandbox& sandbox;
  std::filesystem::path scratch;  ///< Each process gets a folder beneath it.
  RunLimits limits;
  std::vector<GivenFile> given;  ///< Each process's folder starts with a copy of these files.

  std::size_t given_bytes() const;
};

/// Who made an executable.
enum class CodeOrigin { built, sanitized, submitted_binary, submitted_script };

/// The origin of an executable that a student handed in: a script or a binary.
CodeOrigin origin_of(std::string_view bytes);

/// What an executable of that origin may read.
std::vector<std::filesystem::path> readable_by(CodeOrigin origin);

/// The limits for a build with sanitizers, which is slower and larger.
RunLimits with_overhead(RunLimits limits);

/// The limits for a process that is stopped after `time`, and whose folder starts with
/// `given_bytes`.
sandbox::Limits sandbox_limits(const RunLimits& limits, sandbox::Duration time,
                               std::size_t given_bytes);

}  // namespace grader
