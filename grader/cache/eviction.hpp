#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

// Keeping a cache within its size.

namespace grader {

/// Starts the name of the folder in which one grader holds what it is using.
inline constexpr std::string_view in_use_prefix = "grader-in-use-";

/// The bytes that a setting such as "500M" or "2.5 GB" names. An empty one gives the default.
/// Throws InputError.
std::uintmax_t cache_size(std::string_view setting);

/// What the files beneath a folder take on a disk. Those that vanish meanwhile count as empty.
std::uintmax_t bytes_in(const std::filesystem::path& folder);

/// Removes the least recently used entries until the rest take at most `max_bytes`, by way of
/// `bin`, a folder on the same disk. What a grader that crashed was using goes too, after a week.
/// Nothing is touched that a cache would not have named so.
void evict(const std::filesystem::path& cache, std::uintmax_t max_bytes,
           const std::filesystem::path& bin);

}  // namespace grader
