#pragma once

#include <filesystem>
#include <string>

// Texts that change when installed files do, and take no reading of them. A package gives its files
// the same times on every machine, so the nodes of a cluster agree on these.

namespace grader {

/// A file's path, size and time. Only its path, if it is absent or a folder.
std::string stamp(const std::filesystem::path& file);

/// A hash of the stamps of what is in a folder and in its own folders. That is deep enough to
/// notice a library being installed, upgraded or removed.
std::string stamp_folder(const std::filesystem::path& folder);

}  // namespace grader
