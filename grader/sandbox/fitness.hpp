#pragma once

// Whether a fork of a process is as good as starting it again.

#include <sys/types.h>

#include <cstdint>
#include <filesystem>
#include <map>
#include <utility>

namespace grader::sandbox {

/// Whether it has one thread, no child, no descriptor but its five streams, and no memory through
/// which its children could reach each other, and is still in its scratch folder.
bool shares_nothing(pid_t process, const std::filesystem::path& scratch);

/// What lies beneath a folder, with sizes and times of change.
using Inventory =
    std::map<std::filesystem::path, std::pair<std::uintmax_t, std::filesystem::file_time_type>>;

Inventory inventory_of(const std::filesystem::path& folder);

}  // namespace grader::sandbox
