#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "grader/intake/file.hpp"

namespace grader::intake {

class Store;

/// All the files of one student, from folders and archives alike.
struct Inventory {
  std::vector<File> files;       ///< The shallowest first. No two share a name.
  std::shared_ptr<Store> store;  ///< Keeps the unpacked files on disk.

  const File* find(const std::string& name) const;

  /// Returns a file that was refused or could hide other work, such as a damaged archive, or null.
  const File* hazard() const;
};

/// Lists `entries` recursively, except the folders in `skipped`. A folder or archive with an empty
/// name is replaced by its contents. Archives are opened only if `store` is not null.
Inventory take_inventory(const std::vector<DirectoryEntry>& entries, std::shared_ptr<Store> store,
                         const std::vector<std::filesystem::path>& skipped);

}  // namespace grader::intake
