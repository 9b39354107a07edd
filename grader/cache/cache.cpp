#include "grader/cache/cache.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>

#include "grader/cache/eviction.hpp"
#include "grader/util/environment.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/hash.hpp"

namespace grader {
namespace {

const std::string checksum_file = "checksum";

fs::path writable(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (error || ::access(folder.c_str(), W_OK | X_OK) != 0) {
    throw InputError(folder, "cannot write the build cache here; choose a folder with --cache");
  }
  return fs::absolute(folder);
}

/// Hashes the key, and each file's name, executable bit and contents. This is needed because
/// neither GCC nor the kernel would notice a damaged precompiled header or executable.
std::string checksum(const std::string& key, const fs::path& folder) {
  std::vector<std::string> facts;
  for (const auto& file : fs::recursive_directory_iterator(folder)) {
    const std::string name = file.path().lexically_relative(folder);
    if (file.is_regular_file() && name != checksum_file) {
      const bool runs = (file.status().permissions() & fs::perms::owner_exec) != fs::perms::none;
      facts.push_back(sha256_of_files({file}) + (runs ? "x" : "-") + name);
    }
  }
  std::ranges::sort(facts);
  facts.push_back(key);
  return sha256_of_all(facts);
}

/// Hard-links the files, and copies any that cannot be linked: some disks have no hard links, and
/// none allows a link to another user's file.
void link_files(const fs::path& from, const fs::path& to) {
  for (const auto& file : fs::recursive_directory_iterator(from)) {
    const fs::path target = to / file.path().lexically_relative(from);
    if (file.is_directory()) {
      fs::create_directory(target);
    } else if (::link(file.path().c_str(), target.c_str()) != 0) {
      fs::copy_file(file, target);
    }
  }
}

}  // namespace

Cache::Cache(const fs::path& folder)
    : max_bytes_(cache_size(environment("GRADER_CACHE_SIZE"))),
      folder_(writable(folder)),
      in_use_(folder_, std::string(in_use_prefix)),
      cleaner_(in_use_.path()) {}

fs::path Cache::default_folder() {
  if (const auto home = environment("XDG_CACHE_HOME"); home.starts_with('/')) {
    return fs::path(home) / "grader";
  }
  if (const auto home = environment("HOME"); home.starts_with('/')) {
    return fs::path(home) / ".cache" / "grader";
  }
  throw InputError("neither XDG_CACHE_HOME nor HOME is set; choose a folder with --cache");
}

Cache::Entry Cache::entry(const std::string& key, const EntryWriter& fill) const {
  if (Entry found = find(key)) {
    return found;
  }
  auto made = std::make_shared<const TempDir>(in_use_.path());
  fill(made->path());
  write_file(*made / checksum_file, checksum(key, made->path()));
  publish(key, made->path());

  // Measuring visits every entry, so do it only after a twentieth of the limit has been added.
  const std::uintmax_t margin = max_bytes_ / 20;
  if ((allowance_ -= static_cast<std::intmax_t>(bytes_in(made->path()))) < 0) {
    allowance_ = static_cast<std::intmax_t>(margin);
    evict(folder_, max_bytes_ - margin, in_use_.path());
  }
  return made;
}

Cache::Entry Cache::find(const std::string& key) const {
  const fs::path place = folder_ / key;
  if (std::error_code ignored; !fs::is_directory(place, ignored)) {
    return nullptr;
  }
  auto taken = std::make_shared<const TempDir>(in_use_.path());
  try {
    link_files(place, taken->path());
    if (read_file(*taken / checksum_file) != checksum(key, taken->path())) {
      return nullptr;
    }
  } catch (const std::exception&) {
    return nullptr;  // The entry is damaged, or was evicted just now.
  }
  ::utimensat(AT_FDCWD, place.c_str(), nullptr, 0);  // Record the use, for eviction.
  return taken;
}

/// Ignores failure, which costs only a rebuild. Usually another grader published the entry first.
void Cache::publish(const std::string& key, const fs::path& files) const {
  const TempDir draft(in_use_.path());
  try {
    fs::create_directory(draft / "new");
    link_files(files, draft / "new");
    std::error_code absent;
    fs::rename(folder_ / key, draft / "old", absent);
    fs::rename(draft / "new", folder_ / key);
  } catch (const fs::filesystem_error&) {
    return;
  }
}

}  // namespace grader
