#pragma once

#include <string>

#include "grader/assignment/draft.hpp"
#include "grader/judge/judge.hpp"
#include "grader/util/files.hpp"

// What `grader import` adds to a draft, whichever kind of test it has imported.

namespace grader::cli {

/// Copies the teacher's starter files for the exercise `module`, or for the only exercise.
void add_starter(const ImportDraft& draft, const fs::path& starter, const std::string& module);

/// Gives the rule no_leaks to each new part whose reference frees memory itself, and meets the
/// rule. Returns a sentence for the teacher.
std::string add_leak_rules(const ImportDraft& draft, const Judge::Options& options);

}  // namespace grader::cli
