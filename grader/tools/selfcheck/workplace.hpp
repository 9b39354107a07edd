#pragma once

#include <string>

#include "grader/intake/submission.hpp"
#include "grader/tools/selfcheck/watcher.hpp"
#include "grader/util/files.hpp"

namespace grader::selfcheck {

/// What `grader check` looks at.
struct Workplace {
  fs::path assignment;
  fs::path work;  ///< A file, a folder or an archive.
};

/// Makes sense of the command's arguments, either of which may be empty. A first one that is no
/// assignment is the work, and the assignment is then the nearest one above it, or above the
/// current folder. Throws InputError.
Workplace find_workplace(const fs::path& first, const fs::path& second);

/// Whether `grader pack` made this assignment.
bool is_pack(const Assignment& assignment);

/// Throws InputError, with a suggestion, if there is none of that name.
const Part& part_named(const std::string& name, const Assignment& assignment);

/// The same work, without the exercises that need not be built to check that part. Throws
/// InputError if it is a single file, and another exercise's.
Submission narrowed(Submission submission, const Part& part, const Assignment& assignment);

/// The files that bear on a check. `cache` is empty for the default one.
Watcher::Scope scope_of(const Workplace& place, const Assignment& assignment,
                        const fs::path& cache);

}  // namespace grader::selfcheck
