#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grader/judge/judge.hpp"
#include "grader/util/files.hpp"

namespace grader::selfcheck {

struct PackOptions {
  std::optional<Language> language;  ///< Of the starters. By default, each exercise's likeliest.
  std::vector<fs::path> extras;      ///< More files for students, such as a statement in PDF.
  bool with_validators = false;
  Judge::Options judging;  ///< For trying the reference on what is left of the checks.
};

struct Packed {
  std::vector<fs::path> texts;  ///< The statement, and the extras.
  std::vector<fs::path> starters;
  std::vector<fs::path> given;
  std::size_t checks = 0;
  std::size_t checks_left_out = 0;
  std::vector<std::string> warnings;
};

/// Writes the folder that students get: itself an assignment, with only the public checks and no
/// reference. Throws InputError before it changes anything.
Packed pack(const Assignment& assignment, const fs::path& folder, const PackOptions& options);

}  // namespace grader::selfcheck
