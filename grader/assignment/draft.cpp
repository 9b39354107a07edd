#include "grader/assignment/draft.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <vector>

#include "grader/util/errors.hpp"
#include "grader/util/files.hpp"
#include "grader/util/json_text.hpp"
#include "grader/util/json_view.hpp"

namespace grader {
namespace {

/// The hidden name, beside `target`, under which its copy waits to be renamed.
fs::path waiting_name(const fs::path& target) {
  return target.parent_path() / fmt::format(".{}.{}", target.filename().string(), getpid());
}

/// Removes the copies that were never renamed.
struct WaitingCopies {
  std::vector<fs::path> paths;

  ~WaitingCopies() {
    for (const fs::path& path : paths) {
      std::error_code absent;
      fs::remove(path, absent);
    }
  }
};

}  // namespace

void ImportDraft::edit_entry(const char* list, const std::string& name,
                             const std::function<void(nlohmann::ordered_json&)>& change) const {
  auto json = load_ordered_json(path / "assignment.json");
  for (auto& entry : json.at(list)) {
    if (entry.at("name") == name) {
      change(entry);
    }
  }
  write_file(path / "assignment.json", json_text(json));
}

ImportDraft begin_draft(const fs::path& folder, const fs::path& path) {
  ImportDraft draft{folder, path};
  if (const fs::path file = folder / "assignment.json"; fs::is_regular_file(file)) {
    const JsonView earlier = JsonView::load(file);
    for (const JsonView& exercise : earlier.items_of("exercises")) {
      draft.earlier_exercises.insert(exercise.text_or_empty("name"));
    }
    for (const JsonView& part : earlier.items_of("parts")) {
      draft.earlier_parts.insert(part.text_or_empty("name"));
    }
  }
  return draft;
}

void publish_draft(const fs::path& draft, const fs::path& folder) {
  std::vector<fs::path> names;
  WaitingCopies copies;
  try {
    for (const auto& entry : fs::recursive_directory_iterator(draft)) {
      if (entry.is_regular_file()) {
        const fs::path target = folder / names.emplace_back(entry.path().lexically_relative(draft));
        copies.paths.push_back(waiting_name(target));
        fs::create_directories(target.parent_path());
        fs::copy_file(entry, copies.paths.back(), fs::copy_options::overwrite_existing);
      }
    }
    flush_files(copies.paths);
    // assignment.json goes last, so that it never names a file that is not there yet.
    std::partition(names.begin(), names.end(),
                   [](const fs::path& name) { return name != "assignment.json"; });
    for (const auto& name : names) {
      fs::rename(waiting_name(folder / name), folder / name);
    }
  } catch (const fs::filesystem_error& error) {
    throw Fault(fmt::format("{}: cannot write: {}", folder.string(), error.code().message()));
  }
}

}  // namespace grader
