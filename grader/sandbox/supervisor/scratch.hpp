#pragma once

#include <filesystem>
#include <vector>

#include "grader/sandbox/proc.hpp"

namespace grader::sandbox {

/// Whether a job uses more disk than `limit`, counting its scratch folder and files that it has
/// deleted but still uses. Anything that cannot be measured counts as over the limit.
bool exceeds_disk(const std::filesystem::path& scratch, const std::vector<Member>& members,
                  Bytes limit);

/// Lets a task read and write one of its open files, if that is a plain file in `scratch`.
void make_usable(pid_t task, int descriptor, const std::string& scratch);

/// Resets the permissions and flattens the deep folders of a dead job, so they can be removed.
void make_removable(const std::filesystem::path& scratch);

/// Removes a folder after the grader has died.
void sweep(const std::filesystem::path& folder);

}  // namespace grader::sandbox
