#pragma once

#include <optional>
#include <vector>

#include "grader/assignment/assignment.hpp"
#include "grader/tools/selfcheck/draft.hpp"

namespace grader::selfcheck {

/// Where a pack keeps every exercise's starter, in every language.
inline const fs::path starters_folder = backstage / "starters";

/// Adds every starter, and puts one for each exercise in the pack's top folder, in the `preferred`
/// language if possible. Returns the names of those in the top folder.
std::vector<fs::path> add_starters(const Assignment& assignment, std::optional<Language> preferred,
                                   PackDraft& draft);

}  // namespace grader::selfcheck
