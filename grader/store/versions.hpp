#pragma once

#include <string>
#include <vector>

#include "grader/store/ledger.hpp"

// Hashes of everything that an outcome depends on. A hash that covers too much costs a needless
// run, but one that covers too little keeps a wrong mark. So these leave out only what is known not
// to matter.

namespace grader {

/// The assignment's parts, each with the version of its tests. The version does not depend on
/// points, or on the layout of a JSON file.
std::vector<LedgerPart> versioned_parts(const Assignment& assignment);

/// One short hash of the versions of all the parts.
std::string tests_version(const std::vector<LedgerPart>& parts);

/// A hash of `tools`, as returned by Judge::require_tools(), and of this build of the grader.
std::string tools_version(const std::string& tools);

/// The key of a student's run against tests of those versions. It includes the student's id, so
/// that two students with the same randomised code do not share one run.
std::string run_key(const Run& run, const std::string& id,
                    const std::vector<std::string>& versions);

SubmittedFiles submitted_files_of(const Submission& submission, const Assignment& assignment);

/// Hashes each exercise's code alone, so renaming a file or changing its encoding has no effect.
CodeVersions code_versions(const SubmittedFiles& submitted_files);

}  // namespace grader
