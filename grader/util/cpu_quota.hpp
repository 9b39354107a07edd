#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>

namespace grader {

/// How many CPUs' worth of time this process's control groups allow it, rounded up, as containers
/// and batch systems set it. Nothing if there is no quota. `root` is where /proc and /sys are.
std::optional<std::size_t> cpu_quota(const std::filesystem::path& root = "/");

}  // namespace grader
