#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "grader/cli/command.hpp"
#include "grader/output/exports/export.hpp"

namespace grader::cli {

/// `check --to FORMAT`.
class CheckExport {
 public:
  std::vector<Option> options();

  bool is_given() const { return !format_.empty(); }

  /// Whether its scores are taken for the student's mark, which needs the hidden checks too.
  bool gives_marks() const { return format_ == "gradescope"; }

  /// Throws InputError if the options do not fit together. `json` says that standard output is
  /// taken.
  void validate(bool json) const;

  /// Writes the file, if there is to be one, and gives what is for standard output. A CI system
  /// shows that to students, so it has nothing of the hidden checks but counts.
  std::string write(const ClassResults& results, const std::filesystem::path& work,
                    bool public_only) const;

 private:
  std::string format_;
  std::string output_;
  exports::Options options_;
};

}  // namespace grader::cli
