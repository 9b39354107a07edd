#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "grader/assignment/whole_program.hpp"
#include "grader/checks/io/build.hpp"

namespace grader::programs {

/// Whether the file's last line has no end, as an editor may leave it.
bool lacks_last_newline(const std::filesystem::path& file);

/// One run of a program on one trial's input. Its output lasts as long as this does.
class Execution {
 public:
  /// Stops it once it has computed, or waited, for `allowance`.
  Execution(const Program& program, const IoTest& trial, const Exercise& exercise,
            sandbox::Duration allowance, const Tools& tools);

  /// Set unless it ended well and within its limits, whatever it printed.
  std::optional<Failure> failure() const;

  /// Whether a busy machine may be the cause of that failure.
  bool is_doubtful() const;

  sandbox::Duration cpu() const { return finished_.usage.cpu; }
  std::filesystem::path output() const { return folder_ / "output"; }

  /// Its start and its end, if it is long.
  std::string standard_error() const;

  /// As much of the start of its standard error as the sandbox keeps.
  const std::string& first_words() const { return finished_.err; }

 private:
  bool ended_late() const;

  const Program& program_;
  const Exercise& exercise_;
  RunLimits limits_;
  TempDir folder_;
  sandbox::Finished finished_;
};

}  // namespace grader::programs
