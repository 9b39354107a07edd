#pragma once

#include <string>
#include <vector>

#include "grader/store/ledger.hpp"

// Hashes of all that an outcome depends on. A hash that covers too much costs a needless run, and
// one that covers too little keeps a wrong mark, so these leave out only what is known not to
// count.

namespace grader {

/// The assignment's parts, each with the version of its tests. Points are no part of that, and nor
/// is the layout of a JSON file.
std::vector<LedgerPart> versioned_parts(const Assignment& assignment);

/// One short name for the versions of all the parts.
std::string tests_version(const std::vector<LedgerPart>& parts);

/// Of what Judge::require_tools() gives, and of this very build of the grader.
std::string tools_version(const std::string& tools);

/// Names a student's run against tests of those versions. Never shared between students: code that
/// draws on entropy has one run for each of them.
std::string run_key(const Run& run, const std::string& id,
                    const std::vector<std::string>& versions);

SubmittedFiles submitted_files_of(const Submission& submission, const Assignment& assignment);

/// By exercise, of the code alone: renaming a file or saving it in another encoding changes none.
CodeVersions code_versions(const SubmittedFiles& submitted_files);

}  // namespace grader
