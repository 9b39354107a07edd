#pragma once

#include <set>
#include <string>

#include "grader/judge/judge.hpp"
#include "grader/util/files.hpp"

// What `grader import` adds to a draft, whichever kind of test it has imported.

namespace grader::cli {

struct ImportDraft {
  fs::path folder;  ///< The assignment's.
  fs::path path;    ///< Holds the files that will replace those in `folder`.

  /// What the assignment had before this import, and so keeps as the teacher left it.
  std::set<std::string> earlier_exercises;
  std::set<std::string> earlier_parts;
};

/// An empty draft in `path`, of the assignment in `folder`.
ImportDraft begin_draft(const fs::path& folder, const fs::path& path);

/// Copies the teacher's starter files for the exercise `module`, or for the only exercise.
void add_starter(const ImportDraft& draft, const fs::path& starter, const std::string& module);

/// Makes a new whole program a project if its reference is several files, or has another name.
std::string list_project_files(const ImportDraft& draft);

/// Gives the rule no_leaks to each new part whose reference frees memory itself, and meets the
/// rule. Returns a sentence for the teacher.
std::string add_leak_rules(const ImportDraft& draft, const Judge::Options& options);

}  // namespace grader::cli
