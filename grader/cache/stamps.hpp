#pragma once

#include <filesystem>
#include <string>

// A stamp is a text that changes when installed files change, and is made without reading them. A
// package gives its files the same times on every machine, so cluster nodes get the same stamps.

namespace grader {

/// A file's path, size and modification time. Only the path if it is absent or a folder.
std::string stamp(const std::filesystem::path& file);

/// A hash of the stamps of everything in a folder and in its direct subfolders. That is deep enough
/// to notice a library being installed, upgraded or removed.
std::string stamp_folder(const std::filesystem::path& folder);

}  // namespace grader
