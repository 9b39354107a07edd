#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

// Keeps a cache within its size limit.

namespace grader {

/// The name prefix of the folder in which each running grader keeps the entries it is using.
inline constexpr std::string_view in_use_prefix = "grader-in-use-";

/// Converts a setting such as "500M" or "2.5 GB" to bytes; "" gives the default. Throws InputError.
std::uintmax_t cache_size(std::string_view setting);

/// The disk space that the files under a folder take. Files that vanish meanwhile count as empty.
std::uintmax_t bytes_in(const std::filesystem::path& folder);

/// Removes the least recently used entries until the rest take at most `max_bytes`, and the
/// week-old in-use folders of crashed graders. Each is first moved into `bin`, a folder on the same
/// disk. Anything whose name the cache could not have chosen is left alone.
void evict(const std::filesystem::path& cache, std::uintmax_t max_bytes,
           const std::filesystem::path& bin);

}  // namespace grader
