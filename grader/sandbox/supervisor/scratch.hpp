#pragma once

#include <filesystem>
#include <vector>

#include "grader/sandbox/proc.hpp"

namespace grader::sandbox {

/// Whether a job holds more disk than `limit`, in its scratch folder and in files that it has
/// deleted but still uses. What is arranged so that it cannot be measured is taken to be too much.
bool exceeds_disk(const std::filesystem::path& scratch, const std::vector<Member>& members,
                  Bytes limit);

/// Lets a task read and write a file that it has open, if that is a plain one in `scratch`.
void make_usable(pid_t task, int descriptor, const std::string& scratch);

/// Opens up and flattens what a dead job left, so that ordinary tools can remove it.
void make_removable(const std::filesystem::path& scratch);

/// Removes a folder that nobody else is left to remove.
void sweep(const std::filesystem::path& folder);

}  // namespace grader::sandbox
