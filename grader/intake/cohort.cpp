#include "grader/intake/cohort.hpp"

#include "grader/util/files.hpp"

namespace grader {

class Store {};

Cohort::Cohort(const fs::path& path, const Assignment& /*assignment*/, const Options& options)
    : submissions_(find_submissions(path, options.ours)) {
  for (Submission& each : submissions_) {
    each.absent = is_vacant(each);
  }
  for (const auto& entry : list_folder(path)) {
    if ((entry.extension() == ".cpp" || entry.extension() == ".zip") && !fs::is_directory(entry)) {
      warnings_.push_back({"intake.stray", {{"file", entry}}});
    }
  }
}

Cohort::~Cohort() = default;

}  // namespace grader
