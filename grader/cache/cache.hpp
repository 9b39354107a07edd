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

/// Folders that are each a function of their key, kept within a size. Usable from any thread.
///
/// Any number of graders can share a cache, also on a disk that has no locks. An entry appears
/// whole, by a rename, and is never used where it lies: each user takes hard links to its files,
/// and checks those against its checksum. So whoever evicts or replaces an entry disturbs nobody.
class Cache {
 public:
  /// Its size is GRADER_CACHE_SIZE. Throws InputError if that or the folder cannot be used.
  explicit Cache(const std::filesystem::path& folder);

  /// Under XDG_CACHE_HOME.
  static std::filesystem::path default_folder();

  const std::filesystem::path& folder() const { return folder_; }

  /// A private folder with an entry's files, which are only for reading. They last as long as both
  /// this and the cache do.
  using Entry = std::shared_ptr<const TempDir>;
  using Fill = std::function<void(const std::filesystem::path&)>;

  /// The entry for a key: a word, a hyphen and a SHA-256, with any suffix. If there is none, or it
  /// is damaged, `fill` makes it.
  Entry entry(const std::string& key, const Fill& fill) const;

 private:
  Entry find(const std::string& key) const;
  void publish(const std::string& key, const std::filesystem::path& files) const;

  std::uintmax_t max_bytes_;
  std::filesystem::path folder_;
  TempDir in_use_;
  sandbox::TempDirCleaner cleaner_;

  /// How much more may be added before the cache is measured again.
  mutable std::atomic<std::intmax_t> allowance_ = 0;
};

}  // namespace grader
