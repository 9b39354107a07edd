#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string_view>

#include "grader/sandbox/sandbox.hpp"
#include "grader/util/files.hpp"

namespace grader::intake {

/// Keeps unpacked files under numeric names in a private folder, which is removed even if the
/// grader is killed. The folder is created when the first file is stored.
class Store {
 public:
  /// Throws Fault.
  std::filesystem::path keep(std::string_view bytes) {
    if (!folder_) {
      folder_.emplace();
      cleaner_.emplace(folder_->path());
    }
    std::filesystem::path path = *folder_ / std::to_string(count_++);
    write_file(path, bytes);
    return path;
  }

 private:
  std::optional<sandbox::TempDirCleaner> cleaner_;  // First, so that it outlives the folder.
  std::optional<TempDir> folder_;
  std::size_t count_ = 0;
};

}  // namespace grader::intake
