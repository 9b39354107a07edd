#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "grader/cli/command.hpp"
#include "grader/output/exports/export.hpp"

namespace grader::cli {

/// The options of `check --to FORMAT`, and the writing of that report.
class CheckExport {
 public:
  std::vector<Option> options();

  bool is_given() const { return !format_.empty(); }

  /// Whether the report's scores become the student's mark, so that the hidden checks must run.
  bool gives_marks() const { return format_ == "gradescope"; }

  /// Throws InputError if the options conflict. `json` means that --json uses standard output.
  void validate(bool json) const;

  /// Saves the report if it has a destination, and returns the text for standard output. A CI
  /// system shows that text to students, so it gives only counts of the hidden checks.
  std::string write(const ClassResults& results, const std::filesystem::path& work,
                    bool public_only) const;

 private:
  std::string format_;
  std::string output_;
  exports::Options options_;
};

}  // namespace grader::cli
