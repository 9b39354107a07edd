#pragma once

// Tests of whether forking a process is equivalent to starting its program again.

#include <sys/types.h>

#include <cstdint>
#include <filesystem>
#include <map>
#include <utility>

namespace grader::sandbox {

/// Whether the process has one thread, no child, no descriptor but its five streams and no memory
/// that its forks would share, and its working folder is still `scratch`.
bool shares_nothing(pid_t process, const std::filesystem::path& scratch);

/// Every path beneath a folder, with its size and modification time.
using FolderState =
    std::map<std::filesystem::path, std::pair<std::uintmax_t, std::filesystem::file_time_type>>;

FolderState state_of_folder(const std::filesystem::path& folder);

}  // namespace grader::sandbox
