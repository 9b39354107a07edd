#pragma once

#include <filesystem>
#include <functional>
#include <string>

namespace grader {

/// Folders that are each a function of their key. An entry appears whole or not at all, so any
/// number of graders can share a cache.
class Cache {
 public:
  /// Throws InputError if the folder cannot be used.
  explicit Cache(const std::filesystem::path& folder);

  /// Under XDG_CACHE_HOME.
  static std::filesystem::path default_folder();

  const std::filesystem::path& folder() const { return folder_; }

  using Check = std::function<bool(const std::filesystem::path&)>;
  using Fill = std::function<void(const std::filesystem::path&)>;

  /// The entry for a key. If there is none, or `is_sound` rejects it or throws, `fill` makes it.
  std::filesystem::path entry(const std::string& key, const Check& is_sound,
                              const Fill& fill) const;

 private:
  std::filesystem::path folder_;
};

}  // namespace grader
