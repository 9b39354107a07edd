#pragma once

#include <optional>
#include <vector>

#include "grader/assignment/assignment.hpp"
#include "grader/tools/selfcheck/given.hpp"

namespace grader::selfcheck {

/// Where a pack keeps every exercise's starter, in every language.
inline const fs::path starters_folder = internal_folder / "starters";

inline bool has_own_starters(const Exercise& exercise) {
  return exercise.needs_listed_files || !exercise.starter.empty();
}

/// Adds the teacher's own starter files for an exercise that has them. For any other, adds a
/// starter in every language, and puts one in the pack's top folder, in the `preferred` language if
/// possible. Returns the names of those that students are to write.
std::vector<fs::path> add_starters(const Assignment& assignment, std::optional<Language> preferred,
                                   const Secrets& secrets, PackDraft& draft);

}  // namespace grader::selfcheck
