#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grader/judge/judge.hpp"
#include "grader/util/files.hpp"

namespace grader::selfcheck {

struct PackOptions {
  std::optional<Language> language;  ///< The starters' language. Default: the likeliest one.
  std::vector<fs::path> extras;      ///< More files for students, such as a statement in PDF.
  bool with_validators = false;
  Judge::Options judging;  ///< For running the reference on the pack's checks.
};

struct Packed {
  std::vector<fs::path> texts;  ///< The statement, and the extras.
  std::vector<fs::path> suites;
  std::vector<fs::path> starters;
  bool has_own_starters = false;  ///< The grader did not write the starters from declarations.
  std::vector<fs::path> given;
  std::size_t checks = 0;
  std::size_t checks_left_out = 0;
  std::vector<std::string> warnings;
};

/// Writes the pack: the folder that students get. It is itself an assignment, with only the public
/// checks and no reference. If it throws InputError, it has changed nothing.
Packed pack(const Assignment& assignment, const fs::path& folder, const PackOptions& options);

}  // namespace grader::selfcheck
