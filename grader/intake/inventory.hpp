#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "grader/intake/file.hpp"

namespace grader::intake {

class Store;

/// Every file of one student's, wherever it came from.
struct Inventory {
  std::vector<File> files;       ///< The shallowest first. No two share a name.
  std::shared_ptr<Store> store;  ///< Keeps what was unpacked.

  const File* find(const std::string& name) const;

  /// Something that could hide other work, or that was refused: a damaged archive, say.
  const File* hazard() const;
};

/// Lists `entries` and all beneath them, but for the folders in `skipped`. A folder or archive with
/// no name stands for its contents. Archives are opened only if there is a store.
Inventory take_inventory(const std::vector<Entry>& entries, std::shared_ptr<Store> store,
                         const std::vector<std::filesystem::path>& skipped);

}  // namespace grader::intake
