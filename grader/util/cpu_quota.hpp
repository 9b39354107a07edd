#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>

namespace grader {

/// Returns the CPU quota that a container or batch system set through control groups, rounded up to
/// whole CPUs, or nothing if there is none. `root` is the folder that holds proc and sys.
std::optional<std::size_t> cpu_quota(const std::filesystem::path& root = "/");

}  // namespace grader
