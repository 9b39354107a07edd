#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>

#include "grader/sandbox/sandbox.hpp"
#include "grader/util/files.hpp"

namespace grader {

/// A size-limited store of folders, whose contents depend only on their keys. Thread-safe.
///
/// Any number of graders can share a cache, even on a disk without locks. An entry is published
/// atomically, by a rename, and is never used in place: each user makes hard links to its files
/// and verifies their checksum. So evicting or replacing an entry does not affect its users.
class Cache {
 public:
  /// The size limit is GRADER_CACHE_SIZE. Throws InputError if that or the folder is unusable.
  explicit Cache(const std::filesystem::path& folder);

  /// The folder `grader` under XDG_CACHE_HOME, or else under ~/.cache.
  static std::filesystem::path default_folder();

  const std::filesystem::path& folder() const { return folder_; }

  /// A private folder with an entry's files, which must not be modified. The files exist as long as
  /// both the Entry and the Cache do.
  using Entry = std::shared_ptr<const TempDir>;
  using EntryWriter = std::function<void(const std::filesystem::path&)>;

  /// Returns the entry for `key`, calling `fill` to create it if it is missing or damaged. A key is
  /// a word, a hyphen and a SHA-256, with any suffix.
  Entry entry(const std::string& key, const EntryWriter& fill) const;

 private:
  Entry find(const std::string& key) const;
  void publish(const std::string& key, const std::filesystem::path& files) const;

  std::uintmax_t max_bytes_;
  std::filesystem::path folder_;
  TempDir in_use_;
  sandbox::TempDirCleaner cleaner_;

  /// How many more bytes may be added before the cache's size is measured again.
  mutable std::atomic<std::intmax_t> allowance_ = 0;
};

}  // namespace grader
