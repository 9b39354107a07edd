#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "grader/checks/io/build.hpp"
#include "grader/checks/io/format.hpp"
#include "grader/run/retry.hpp"

namespace grader::programs {

/// Whether the file is not empty and does not end in a newline, as some editors leave it.
bool lacks_last_newline(const std::filesystem::path& file);

/// One run of a program on one trial's input. The output file is removed with this object.
class Execution {
 public:
  /// Runs the program, and stops it once it has computed, or waited, for `time`.
  Execution(const Program& program, const IoTest& trial, sandbox::Duration time,
            const Tools& tools);

  /// Runs the program for as long as its limit allows, and again if a busy machine may have made it
  /// fail.
  static std::unique_ptr<Execution> timed(const Program& program, const IoTest& trial,
                                          Allowance allowance, Tools& tools);

  /// Returns nothing if the program exited normally within its limits, whatever it printed.
  std::optional<Failure> failure() const;

  sandbox::Duration cpu() const { return finished_.usage.cpu; }
  std::filesystem::path output() const { return folder_ / "output"; }

  /// The program's standard error, or only its start and end if it is long.
  std::string standard_error() const;

  /// All that the sandbox keeps of the program's standard error: its start and its last lines.
  std::string crash_report() const;

 private:
  bool ended_late() const;

  const Program& program_;
  RunLimits limits_;
  TempDir folder_;
  sandbox::Finished finished_;
};

}  // namespace grader::programs
