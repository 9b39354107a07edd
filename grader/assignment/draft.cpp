#include "grader/assignment/draft.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <vector>

#include "grader/util/errors.hpp"
#include "grader/util/files.hpp"

namespace grader {
namespace {

/// Copies each file to a hidden name beside its target, then renames it. Removes leftover copies.
class Publication {
 public:
  Publication(fs::path draft, fs::path folder)
      : draft_(std::move(draft)), folder_(std::move(folder)) {}
  Publication(const Publication&) = delete;
  Publication& operator=(const Publication&) = delete;

  ~Publication() {
    for (const auto& name : names_) {
      std::error_code absent;
      fs::remove(waiting(name), absent);
    }
  }

  void publish() {
    try {
      for (const auto& entry : fs::recursive_directory_iterator(draft_)) {
        if (entry.is_regular_file()) {
          const fs::path& name = names_.emplace_back(entry.path().lexically_relative(draft_));
          fs::create_directories((folder_ / name).parent_path());
          fs::copy_file(entry, waiting(name), fs::copy_options::overwrite_existing);
        }
      }
      std::vector<fs::path> copies;
      std::ranges::transform(names_, std::back_inserter(copies),
                             [&](const fs::path& name) { return waiting(name); });
      flush_files(copies);
      // assignment.json goes last, so that it never names a file that is not there yet.
      std::partition(names_.begin(), names_.end(),
                     [](const fs::path& name) { return name != "assignment.json"; });
      for (const auto& name : names_) {
        fs::rename(waiting(name), folder_ / name);
      }
    } catch (const fs::filesystem_error& error) {
      throw Fault(fmt::format("{}: cannot write: {}", folder_.string(), error.code().message()));
    }
  }

 private:
  fs::path waiting(const fs::path& name) const {
    return folder_ / name.parent_path() / fmt::format(".{}.{}", name.filename().string(), getpid());
  }

  fs::path draft_;
  fs::path folder_;
  std::vector<fs::path> names_;
};

}  // namespace

void publish_draft(const fs::path& draft, const fs::path& folder) {
  Publication(draft, folder).publish();
}

}  // namespace grader
