#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "grader/checks/io/build.hpp"
#include "grader/checks/io/format.hpp"

namespace grader::programs {

/// Whether the file is not empty and does not end in a newline, as some editors leave it.
bool lacks_last_newline(const std::filesystem::path& file);

/// One run of a program on one trial's input. The output file is removed with this object.
class Execution {
 public:
  /// Runs the program, and stops it once it has computed, or waited, for `allowance`.
  Execution(const Program& program, const IoTest& trial, const Exercise& exercise,
            sandbox::Duration allowance, const Tools& tools);

  /// Returns nothing if the program exited normally within its limits, whatever it printed.
  std::optional<Failure> failure() const;

  /// Whether a busy machine may have caused failure().
  bool is_doubtful() const;

  sandbox::Duration cpu() const { return finished_.usage.cpu; }
  std::filesystem::path output() const { return folder_ / "output"; }

  /// The program's standard error, or only its start and end if it is long.
  std::string standard_error() const;

  /// All that the sandbox keeps of the program's standard error: its start and its last lines.
  std::string crash_report() const;

 private:
  bool ended_late() const;

  const Program& program_;
  const Exercise& exercise_;
  RunLimits limits_;
  TempDir folder_;
  sandbox::Finished finished_;
};

}  // namespace grader::programs
