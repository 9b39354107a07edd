#include "grader/cache/stamps.hpp"

#include <fmt/format.h>
#include <sys/stat.h>

#include <algorithm>
#include <vector>

#include "grader/util/files.hpp"
#include "grader/util/hash.hpp"
#include "grader/util/text.hpp"

namespace grader {

std::string stamp(const fs::path& file) {
  struct stat status {};
  if (::stat(file.c_str(), &status) != 0 || S_ISDIR(status.st_mode)) {
    return file;
  }
  return fmt::format("{} {} {}.{}", file.string(), status.st_size, status.st_mtim.tv_sec,
                     status.st_mtim.tv_nsec);
}

std::string stamp_folder(const fs::path& folder) {
  std::vector<std::string> stamps;
  std::error_code error;
  constexpr auto options = fs::directory_options::skip_permission_denied;
  for (fs::recursive_directory_iterator file(folder, options, error), end; file != end;
       file.increment(error)) {
    stamps.push_back(stamp(file->path()));
    if (file.depth() > 0) {
      file.disable_recursion_pending();
    }
  }
  std::ranges::sort(stamps);
  return sha256(join(stamps, "\n"));
}

}  // namespace grader
