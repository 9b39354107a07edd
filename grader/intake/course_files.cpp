#include "grader/intake/course_files.hpp"

#include <algorithm>

#include "grader/intake/names.hpp"

namespace grader::intake {

std::vector<fs::path> course_files_in(const fs::path& folder, int max_depth) {
  std::vector<fs::path> files;
  std::error_code unreadable;
  for (const auto& entry : fs::directory_iterator(folder, unreadable)) {
    const std::string name = entry.path().filename();
    if (entry.is_regular_file() && !is_litter(name) && !is_spare(name)) {
      files.push_back(entry);
    } else if (entry.is_directory() && max_depth > 0 && !is_litter(name) &&
               !is_spare(name + "/file") &&
               !fs::exists(entry.path() / "assignment.json", unreadable)) {
      std::ranges::move(course_files_in(entry, max_depth - 1), std::back_inserter(files));
    }
  }
  std::ranges::sort(files);
  return files;
}

}  // namespace grader::intake
