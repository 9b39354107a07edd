#pragma once

#include <filesystem>
#include <functional>
#include <nlohmann/json_fwd.hpp>
#include <set>
#include <string>

namespace grader {

/// The files that an import will put in an assignment's folder, once all of them are ready.
struct ImportDraft {
  std::filesystem::path folder;  ///< The assignment's.
  std::filesystem::path path;    ///< Holds the files that will replace those in `folder`.

  /// What the assignment had before this import, and so keeps as the teacher left it.
  std::set<std::string> earlier_exercises;
  std::set<std::string> earlier_parts;

  /// Applies `change` to the entry called `name` in a list of the draft's assignment.json.
  void edit_entry(const char* list, const std::string& name,
                  const std::function<void(nlohmann::ordered_json&)>& change) const;
};

/// An empty draft in `path`, of the assignment in `folder`.
ImportDraft begin_draft(const std::filesystem::path& folder, const std::filesystem::path& path);

/// Copies a draft's files into the assignment's folder. No existing file is replaced until all the
/// copies are on disk. Throws Fault.
void publish_draft(const std::filesystem::path& draft, const std::filesystem::path& folder);

}  // namespace grader
