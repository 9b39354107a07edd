#pragma once

#include <optional>
#include <vector>

#include "grader/assignment/assignment.hpp"
#include "grader/selfcheck/draft.hpp"

namespace grader::selfcheck {

/// Where a pack keeps every exercise's starter, in every language.
inline const fs::path starters_folder = backstage / "starters";

/// The languages in which an exercise can be written and checked, the likeliest first.
std::vector<Language> languages_of(const Exercise& exercise, const Assignment& assignment);

/// Adds the starters, and puts one for each exercise at the top, in the `preferred` language if
/// that can be. Gives the names of those.
std::vector<fs::path> add_starters(const Assignment& assignment, std::optional<Language> preferred,
                                   Draft& draft);

// Definitions that build, and throw as soon as they are used, so that no check passes by chance.
std::string cpp_starter(const Exercise& exercise, const Assignment& assignment);
std::string python_starter(const Exercise& exercise, const Assignment& assignment);

}  // namespace grader::selfcheck
