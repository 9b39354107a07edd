#include "grader/toolchain/cache.hpp"

#include <unistd.h>

#include <cstdlib>

#include "grader/util/errors.hpp"
#include "grader/util/files.hpp"

namespace grader {
namespace {

bool holds(const Cache::Check& is_sound, const fs::path& entry) {
  try {
    return fs::exists(entry) && is_sound(entry);
  } catch (const std::exception&) {
    return false;
  }
}

}  // namespace

Cache::Cache(const fs::path& folder) : folder_(fs::absolute(folder)) {
  std::error_code error;
  fs::create_directories(folder_, error);
  if (error || ::access(folder_.c_str(), W_OK | X_OK) != 0) {
    throw InputError(folder, "cannot write the build cache here; choose a folder with --cache");
  }
}

fs::path Cache::default_folder() {
  if (const char* home = std::getenv("XDG_CACHE_HOME"); home != nullptr && *home == '/') {
    return fs::path(home) / "grader";
  }
  if (const char* home = std::getenv("HOME"); home != nullptr && *home == '/') {
    return fs::path(home) / ".cache" / "grader";
  }
  throw InputError("neither XDG_CACHE_HOME nor HOME is set; choose a folder with --cache");
}

fs::path Cache::entry(const std::string& key, const Check& is_sound, const Fill& fill) const {
  fs::path place = folder_ / key;
  if (holds(is_sound, place)) {
    return place;
  }
  const TempDir draft(folder_);
  fs::create_directory(draft / "new");
  fill(draft / "new");
  // Another grader may have got there first, and may be using its entry by now.
  if (!holds(is_sound, place)) {
    std::error_code error;
    fs::rename(place, draft / "damaged", error);
    fs::rename(draft / "new", place, error);
    if (error && !holds(is_sound, place)) {
      throw Fault(place.string() + ": cannot write: " + error.message());
    }
  }
  return place;
}

}  // namespace grader
