#pragma once

#include <string>

#include "grader/intake/submission.hpp"
#include "grader/tools/selfcheck/watcher.hpp"
#include "grader/util/files.hpp"

namespace grader::selfcheck {

/// The assignment and the student's work that `grader check` uses.
struct CheckTarget {
  fs::path assignment;
  fs::path work;  ///< A file, a folder or an archive.
};

/// Interprets the command's arguments, either of which may be empty. If `first` is not an
/// assignment, it is the work, and the assignment is the nearest one above it or above the current
/// folder. Throws InputError.
CheckTarget find_check_target(const fs::path& first, const fs::path& second);

/// Whether `grader pack` made this assignment.
bool is_pack(const Assignment& assignment);

/// Throws InputError, with a suggestion, if no part has that name.
const Part& part_named(const std::string& name, const Assignment& assignment);

/// Limits the submission to the part's exercise, unless checking the part needs the others. Throws
/// InputError if the submission is a single file of another exercise.
Submission narrowed(Submission submission, const Part& part, const Assignment& assignment);

/// The files to watch for a check. An empty `cache` means the default cache folder.
Watcher::Targets files_to_watch(const CheckTarget& place, const Assignment& assignment,
                                const fs::path& cache);

}  // namespace grader::selfcheck
